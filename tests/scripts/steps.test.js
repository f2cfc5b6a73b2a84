import assert from "node:assert/strict";
import { test } from "node:test";

import { Steps } from "../../src/wasserspiele/pages/scripts/records/steps.js";
import { useNetwork, usePage } from "./browser.js";

test("steps far into a record are asked for once, from the waypoint before them", async (t) => {
  usePage(t);
  const sent = useNetwork();
  const record = { game: "g", start: { at: 0, options: { size: 9 } }, actions: [..."abcdefghijklmnop"] };
  const waypoints = [{ at: 0 }, { at: 6 }, { at: 12 }];
  const steps = new Steps({ record, waypoints, identities: [[], [1, 0], [1]], spacing: 6, steps_at_once: 3 });
  const asked = steps.upTo(11);
  const excerpt = { game: "g", start: { at: 6, options: { size: 9 } }, actions: [..."ghijkl"] };
  assert.deepEqual(sent[1].body, { record: excerpt, ply: 3, skipped: 6, identities: [1, 0] });
  sent[0].answer([7, 8, 9]);
  sent[1].answer([10, 11, 12]);
  assert.deepEqual([await asked, await steps.upTo(0)], [[7, 8, 9, 10, 11], []]);
  assert.deepEqual([await steps.upTo(12), sent.length], [[7, 8, 9, 10, 11, 12], 2]);
});

test("the first step of a chunk comes with the steps before it", async (t) => {
  usePage(t);
  const sent = useNetwork();
  const steps = new Steps({ record: { actions: [..."abcde"] }, waypoints: [{}], identities: [[]], spacing: 6, steps_at_once: 2 });
  const asked = [steps.upTo(4), steps.upTo(5)];
  [[1, 2], [3, 4], [5]].forEach((chunk, index) => sent[index].answer(chunk));
  assert.deepEqual(await Promise.all(asked), [[1, 2, 3, 4], [1, 2, 3, 4, 5]]);
});
