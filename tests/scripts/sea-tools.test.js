import assert from "node:assert/strict";
import { test } from "node:test";

import { placeAt } from "../../src/wasserspiele/games/meeresart/editor/draft.js";
import { SeaTools } from "../../src/wasserspiele/games/meeresart/editor/tools.js";
import { Drafts } from "../../src/wasserspiele/pages/scripts/editor/drafts.js";
import { Shelf } from "../../src/wasserspiele/pages/scripts/editor/shelf.js";
import { useStorage } from "./browser.js";

const EMPTY = { name: "", size: [200, 200], boat: { x: 20, y: 20 }, fields: [], paths: [], spots: [] };
const [A, B, C] = [60, 100, 140].map((x) => ({ x, y: 100 }));

/** The tools on real drafts, in an editor that draws nothing. */
function afterTaps(points, mostFields = 10) {
  useStorage();
  const drafts = new Drafts(new Shelf("sea"), { draft: EMPTY, extras: {} }, () => tools.settle());
  const notices = [];
  const editor = {
    get draft() {
      return drafts.current;
    },
    commit: (draft) => drafts.commit(draft),
    notify: (text) => notices.push(text),
    say() {},
    redraw() {},
  };
  const picture = { radius: 8, placeAt: (sea, at, radii = 1) => placeAt(sea, at, 8 * radii, [-15, -8, 15, 8]) };
  const tools = new SeaTools(editor, picture, mostFields);
  for (const point of points) tools.tap(point);
  return { tools, drafts, notices };
}

test("taps on the water draw a path from the boat", () => {
  assert.deepEqual(afterTaps([A, B]).drafts.current.paths, [["boat", "f1", "f2"]]);
});

test("a second tap on the last field ends the path", () => {
  const sea = afterTaps([A, A, B]).drafts.current;
  assert.deepEqual([sea.fields.length, sea.paths], [2, [["boat", "f1"]]]);
});

test("after an undo the path goes on from the field before", () => {
  const { tools, drafts } = afterTaps([A, B]);
  drafts.step(-1);
  tools.tap(C);
  assert.deepEqual([drafts.current.paths, drafts.current.fields[1].x], [[["boat", "f1", "f2"]], C.x]);
});

test("a drag is one step to undo, and a cancelled drag is none", () => {
  const { tools, drafts } = afterTaps([A]);
  tools.tool = "fields";
  tools.drag(A, B);
  tools.drag(A, C);
  tools.drop(C);
  tools.drag(C, B);
  tools.drop(null);
  assert.equal(tools.sea.fields[0].x, C.x);
  drafts.step(-1);
  assert.equal(tools.sea.fields[0].x, A.x);
});

test("the eraser removes a stretch of path and leaves its fields", () => {
  const { tools } = afterTaps([A, B]);
  tools.tool = "erase";
  tools.tap({ x: 80, y: 100 });
  assert.deepEqual([tools.sea.fields.length, tools.sea.paths], [2, [["boat", "f1"]]]);
});

test("a field too many is refused with the limit", () => {
  const { tools, notices } = afterTaps([A, B, C], 2);
  assert.deepEqual([tools.sea.fields.length, notices], [2, ["A board can have at most 2 fields."]]);
});

test("N and P jump through the places and around both ends", () => {
  const { tools } = afterTaps([A, B]);
  const jump = (key) => tools.key({ key }) && tools.cursor.id;
  assert.deepEqual([..."nNpP"].map(jump), ["boat", "f1", "boat", "f2"]);
});

test("from open water N jumps to the first place and P to the last", () => {
  const { tools } = afterTaps([A, B]);
  const jump = (key) => {
    tools.cursor = { x: 190, y: 190 };
    return tools.key({ key }) && tools.cursor.id;
  };
  assert.deepEqual([..."np"].map(jump), ["boat", "f2"]);
});
