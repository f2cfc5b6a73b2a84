import assert from "node:assert/strict";
import { test } from "node:test";

import { moved, withPlayers } from "../../src/wasserspiele/games/entengruetze/editor/draft.js";

const USUAL = [{ red: "a1", blue: "b1" }, { red: "a8", blue: "b8" }, { red: "h1", blue: "h2" }];
const setUp = (goal = 50) => ({ options: { players: 2, goal }, animals: structuredClone(USUAL.slice(0, 2)) });
const FIRST_RED = { seat: 0, colour: "red" };

test("moving an animal leaves the old set-up as it was, for undo", () => {
  const before = setUp();
  assert.deepEqual(moved(before, FIRST_RED, "d4").animals, [{ red: "d4", blue: "b1" }, USUAL[1]]);
  assert.deepEqual(before, setUp());
});

test("an animal swaps places with one that is in its way", () => {
  assert.deepEqual(moved(setUp(), FIRST_RED, "b8").animals, [{ red: "b8", blue: "b1" }, { red: "a8", blue: "a1" }]);
});

test("an animal that is put back where it was changes nothing", () => {
  assert.deepEqual(moved(setUp(), FIRST_RED, "a1"), setUp());
});

test("a new seat gets its usual fields and the furthest goal, and the others keep theirs", () => {
  const three = withPlayers(moved(setUp([60, 40]), FIRST_RED, "d4"), 3, USUAL, []).setup;
  assert.deepEqual(three.options, { players: 3, goal: [60, 40, 60] });
  assert.deepEqual(three.animals, [{ red: "d4", blue: "b1" }, USUAL[1], USUAL[2]]);
});

test("a seat that leaves takes its animals and its goal along, and brings them back", () => {
  const three = { options: { players: 3, goal: [60, 40, 25] }, animals: [...USUAL.slice(0, 2), { red: "d4", blue: "e5" }] };
  const two = withPlayers(three, 2, USUAL, []);
  assert.deepEqual(two.setup, setUp([60, 40]));
  assert.deepEqual(withPlayers(two.setup, 3, USUAL, two.absent), { setup: three, absent: [] });
});
