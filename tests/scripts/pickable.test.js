import assert from "node:assert/strict";
import { test } from "node:test";

import { meantBy, nearest, pickables } from "../../src/wasserspiele/pages/scripts/stage/pickable.js";

const move = (piece, ...route) => ({ move: { piece, route } });
const ONTO_DUCK = move("frog", [0, 0], [100, 0]);
const CHOICES = [ONTO_DUCK, move("frog", [0, 0], [0, 100]), move("duck", [100, 0], [200, 0])];
const SCENE = { frog: { x: 0, y: 0, shown: true }, duck: { x: 120, y: 0, shown: true } };
const RADIUS = 50;

function click(point, selected) {
  const all = pickables(CHOICES, selected, SCENE);
  return meantBy(nearest(all, point, RADIUS), all, RADIUS);
}

test("before a piece is selected, each piece can be picked once, where it is drawn", () => {
  assert.deepEqual(pickables(CHOICES, null, SCENE), [{ piece: "frog", at: [0, 0] }, { piece: "duck", at: [120, 0] }]);
});

test("a hidden piece is picked at the start of its route", () => {
  assert.deepEqual(pickables(CHOICES, null, { duck: { x: 7, y: 7, shown: false } })[1].at, [100, 0]);
});

test("a click beside a destination means it, and one in open water means nothing", () => {
  assert.equal(click([10, 130], "frog").choice, CHOICES[1]);
  assert.equal(click([300, 300], "frog"), undefined);
});

test("a click on a piece that stands on a destination means the destination", () => {
  assert.equal(click([125, 0], "frog").choice, ONTO_DUCK);
  assert.deepEqual(click([125, 0], null), { piece: "duck", at: [120, 0] });
});

test("of two things equally near the first wins", () => {
  const things = [{ at: [9, 0] }, { at: [0, 5] }, { at: [5, 0] }];
  assert.equal(nearest(things, [0, 0], 10), things[1]);
});
