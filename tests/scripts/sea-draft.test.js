import assert from "node:assert/strict";
import { test } from "node:test";

import * as edit from "../../src/wasserspiele/games/meeresart/editor/draft.js";

// boat ── a ── b ── c, with people on c and b
const bay = () => ({
  name: "",
  size: [200, 100],
  boat: { x: 20, y: 50 },
  fields: [{ id: "a", x: 60, y: 50 }, { id: "b", x: 100, y: 50 }, { id: "c", x: 140, y: 50 }],
  paths: [["boat", "a", "b", "c"]],
  spots: ["c", "b"],
});

test("a link from a path's end extends it, and any other starts a new path", () => {
  assert.deepEqual(edit.linked(bay(), "c", "a").paths, [["boat", "a", "b", "c", "a"]]);
  assert.deepEqual(edit.linked(bay(), "a", "c").paths, [["boat", "a", "b", "c"], ["a", "c"]]);
});

test("a field is not linked with itself, nor twice with another", () => {
  assert.deepEqual(edit.linked(bay(), "a", "a"), bay());
  assert.deepEqual(edit.linked(bay(), "b", "a"), bay());
});

test("removing a link splits its path, whichever way round it is named", () => {
  const split = edit.unlinked(bay(), (one, other) => one === "b" && other === "a");
  assert.deepEqual(split.paths, [["boat", "a"], ["b", "c"]]);
});

test("a removed field takes its links and its number along", () => {
  const sea = edit.withoutField(bay(), "b");
  assert.deepEqual([sea.fields.map(({ id }) => id), sea.paths, sea.spots], [["a", "c"], [["boat", "a"]], ["c"]]);
});

test("giving a field a number moves the later numbers up", () => {
  assert.deepEqual(edit.numbered(bay(), "a", 2).spots, ["c", "a", "b"]);
  assert.deepEqual(edit.numbered(bay(), "c", 9).spots, ["b", "c"]);
  assert.deepEqual(edit.numbered(bay(), "c", 0).spots, ["b"]);
});

test("a new field gets the first id that is free", () => {
  const sea = ["f1", "f3"].reduce((each, id) => edit.withField(each, { id, x: 0, y: 0 }), bay());
  assert.equal(edit.freeId(sea), "f2");
});

test("a point lines up with a row that is near, and stays on the sheet", () => {
  assert.deepEqual(edit.snapped(bay(), { x: 80.4, y: 52 }, 3), { x: 80, y: 50 });
  assert.deepEqual(edit.snapped(bay(), { x: -9, y: 400 }, 3), { x: 0, y: 100 });
});

test("a dragged field does not line up with itself", () => {
  assert.equal(edit.snapped(bay(), { x: 62, y: 50 }, 3, "a").x, 62);
});

test("a link is found beside its middle, but not beyond its end", () => {
  assert.deepEqual(edit.linkNear(bay(), { x: 80, y: 54 }, 5).map(({ id }) => id), ["a", "b"]);
  assert.equal(edit.linkNear(bay(), { x: 150, y: 50 }, 5), undefined);
});

test("a field comes before the boat where they overlap", () => {
  const at = (x) => edit.placeAt(bay(), { x, y: 50 }, 10, [-35, -9, 35, 9]);
  assert.deepEqual([at(45), at(52), at(80)], ["boat", "a", null]);
});

test("a sea stretches with its sheet", () => {
  const sea = edit.resized(bay(), [100, 200]);
  assert.deepEqual([sea.boat, sea.fields[2]], [{ x: 10, y: 100 }, { id: "c", x: 70, y: 100 }]);
});

test("a sea that overhangs its sheet stays as it is, so that a larger sheet can hold it", () => {
  assert.deepEqual(edit.resized({ ...bay(), size: [100, 100] }, [200, 100]), bay());
});
