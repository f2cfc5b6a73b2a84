import assert from "node:assert/strict";
import { test } from "node:test";

import { nearest, towards } from "../../src/wasserspiele/pages/scripts/stage/pickable.js";
import { Viewport } from "../../src/wasserspiele/pages/scripts/stage/framing.js";

const [RIGHT, DOWN, LEFT, UP] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
const movesTo = (...ends) => ends.map((end) => ({ move: { route: [[0, 0], end] } }));

test("among straight moves an arrow names the direction from the piece, whichever move is shown", () => {
  const moves = movesTo([1, 0], [0, 3], [-1, 0]);
  for (const current of [null, ...moves]) {
    assert.deepEqual([RIGHT, DOWN, LEFT, UP].map((arrow) => towards(moves, current, arrow)), [...moves, undefined]);
  }
});

test("among scattered moves an arrow leads to the nearest in its direction, and never sideways", () => {
  const moves = movesTo([2, 2], [9, 1], [5, 3], [1, 8]);
  assert.deepEqual([RIGHT, DOWN, LEFT, UP].map((arrow) => towards(moves, moves[0], arrow)), [moves[2], moves[3], undefined, undefined]);
});

test("a click on a large field means it, unless it is right on something else", () => {
  const [boat, sailor, beside] = [{ at: [50, 18] }, { at: [20, 10] }, { at: [95, 35] }];
  const large = { box: [0, 0, 100, 20], radius: 10 };
  assert.equal(nearest([boat, sailor, beside], [95, 19], 25, large), boat);
  assert.equal(nearest([boat, sailor, beside], [22, 12], 25, large), sailor);
});

const viewport = new Viewport([0, 0, 400, 800], [200, 200]);

test("a view stays on the board, and centres it where it is narrower than the window", () => {
  assert.deepEqual(viewport.box({ centre: [-50, 900], zoom: 4 }), [0, 600, 200, 200]);
  assert.deepEqual(viewport.box({ centre: [0, 0], zoom: 1.6 }), [-50, 0, 500, 500]);
});

test("a zoom keeps the point under the pointer in its place", () => {
  const view = viewport.moved({ centre: [200, 400], zoom: 4 }, 8, [100, 300], [0, 0]);
  assert.deepEqual(viewport.box(view), [100, 300, 100, 100]);
});

test("a view rests while all is in sight, pans if that is enough, and otherwise draws back", () => {
  const view = { centre: [200, 400], zoom: 4 };
  assert.deepEqual(viewport.showing(view, [[150, 450]], 20), view);
  assert.deepEqual(viewport.showing(view, [[150, 600]], 20), { centre: [200, 600], zoom: 4 });
  assert.deepEqual(viewport.showing(view, [[150, 120], [150, 480]], 20), { centre: [200, 300], zoom: 2 });
});
