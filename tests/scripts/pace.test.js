import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { cutShort, hurry, lasting, motion, pause } from "../../src/wasserspiele/pages/scripts/stage/pace.js";
import { preferences } from "../../src/wasserspiele/pages/scripts/stage/preferences.js";
import { usePage } from "./browser.js";

beforeEach(() => {
  preferences.slowness = 1;
  hurry(false);
});

function watch(promise) {
  const watched = { done: false };
  promise.then(() => (watched.done = true));
  return watched;
}

test("a pause lasts as long as the viewer's speed says", async (context) => {
  const advance = usePage(context);
  preferences.slowness = 2;
  const waiting = watch(pause(100));
  await advance(199);
  assert.equal(waiting.done, false);
  await advance(1);
  assert.equal(waiting.done, true);
});

test("nothing takes time on a hidden page", (context) => {
  usePage(context);
  document.hidden = true;
  assert.equal(lasting(500), 0);
});

test("hurrying ends the pauses under way, and skips new ones until it stops", async (context) => {
  const advance = usePage(context);
  const running = watch(pause(500));
  hurry(true);
  const skipped = watch(pause(500));
  hurry(false);
  const later = watch(pause(500));
  await advance(0);
  assert.deepEqual([running.done, skipped.done, later.done], [true, true, false]);
});

test("a motion that is cut short is drawn at its end, and then no more", async (context) => {
  const advance = usePage(context);
  const drawn = [];
  const moving = motion(100, (progress) => drawn.push(progress));
  await advance(25);
  cutShort();
  await moving;
  await advance(25);
  assert.deepEqual(drawn, [0.25, 1]);
});

test("a viewer who wants no motion sees its end for as long", async (context) => {
  const advance = usePage(context, { reducedMotion: true });
  const drawn = [];
  const moving = watch(motion(100, (progress) => drawn.push(progress)));
  await advance(99);
  assert.deepEqual([drawn, moving.done], [[1], false]);
  await advance(1);
  assert.equal(moving.done, true);
});
