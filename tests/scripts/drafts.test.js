import assert from "node:assert/strict";
import { test } from "node:test";

import { Drafts } from "../../src/wasserspiele/pages/scripts/editor/drafts.js";
import { fileOf } from "../../src/wasserspiele/pages/scripts/editor/files.js";
import { Shelf, nameOf } from "../../src/wasserspiele/pages/scripts/editor/shelf.js";
import { useStorage } from "./browser.js";

const BLANK = { draft: { name: "first" }, extras: { photo: "usual" } };
const open = (changed = () => {}) => new Drafts(new Shelf("sea"), BLANK, changed, { photo: "released" });
const shelved = () => new Shelf("sea").boards().map(nameOf);

function withNames(...names) {
  const drafts = open();
  for (const name of names) drafts.commit({ name });
  return drafts;
}

function undoAll(drafts) {
  const names = [drafts.current.name];
  while (drafts.canStep(-1)) {
    drafts.step(-1);
    names.push(drafts.current.name);
  }
  return names;
}

test("undo and redo walk through the drafts and stop at both ends", () => {
  useStorage();
  const drafts = withNames("a", "b");
  drafts.step(1);
  assert.deepEqual(undoAll(drafts), ["b", "a", "first"]);
  drafts.step(-1);
  drafts.step(1);
  assert.equal(drafts.current.name, "a");
});

test("an edit after an undo drops what could be redone", () => {
  useStorage();
  const drafts = withNames("a", "b");
  drafts.step(-1);
  drafts.commit({ name: "c" });
  assert.equal(drafts.canStep(1), false);
  assert.deepEqual(undoAll(drafts), ["c", "a", "first"]);
});

test("an edit that changes nothing is no step", () => {
  useStorage();
  assert.deepEqual(undoAll(withNames("a", "a")), ["a", "first"]);
});

test("only the last hundred drafts are kept", () => {
  useStorage();
  const names = undoAll(withNames(...Array(150).keys()));
  assert.deepEqual([names.length, names.at(-1)], [100, 50]);
});

test("a draft and its undo survive a reload", () => {
  useStorage();
  withNames("a", "b", "c").step(-1);
  assert.deepEqual(undoAll(open()), ["b", "a", "first"]);
});

test("a change of the extras alone is a step, and stays out of the draft", () => {
  useStorage();
  const drafts = withNames("a");
  drafts.commit(drafts.current, { photo: "mine" });
  drafts.commit({ name: "b" });
  const reloaded = open();
  assert.deepEqual([reloaded.current, reloaded.extras], [{ name: "b" }, { photo: "mine" }]);
  reloaded.step(-2);
  assert.deepEqual([reloaded.current, reloaded.extras], [{ name: "a" }, { photo: "usual" }]);
});

test("of large drafts only the latest are stored", () => {
  useStorage();
  withNames(...[..."abcde"].map((letter) => letter.repeat(200_000)));
  assert.deepEqual(undoAll(open()).map((name) => name[0]), ["e", "d", "c"]);
});

test("with a full storage the work goes on, and the draft says that it is not kept", () => {
  useStorage(100);
  const drafts = withNames("a".repeat(100));
  assert.equal(drafts.kept, false);
  drafts.step(-1);
  assert.deepEqual([drafts.kept, drafts.canStep(1)], [true, true]);
});

for (const stored of ["{", "null", "[]", "[null]", '[{"other": 1}]', '{"name": "a"}']) {
  test(`a stored ${stored} gives way to the first draft`, () => {
    useStorage().set("workshop-sea", stored);
    assert.deepEqual(open().current, { name: "first" });
  });
}

test("a tab takes up the work of another on the same board, and leaves a board that the other deletes", (context) => {
  useStorage();
  const { id } = withNames("here");
  const changed = context.mock.fn();
  const drafts = open(changed);
  const other = withNames("elsewhere");
  drafts.reload(id);
  assert.deepEqual([drafts.current.name, changed.mock.callCount()], ["elsewhere", 1]);
  other.remove();
  drafts.reload(id);
  assert.deepEqual([drafts.current.name, shelved()], ["first", []]);
});

test("two tabs work on two boards without overwriting either", () => {
  useStorage();
  const [one, other] = [open(), open()];
  one.commit({ name: "a" });
  other.commit({ name: "b" });
  one.reload(other.id);
  one.commit({ name: "c" });
  assert.deepEqual(shelved(), ["c", "b"]);
});

test("a start leaves work on the shelf, replaces a start that nobody has touched, and can be undone", () => {
  useStorage();
  const drafts = withNames("mine");
  for (const name of ["one", "two"]) drafts.begin({ name }, BLANK.extras, true);
  assert.deepEqual(shelved(), ["mine", "two"]);
  drafts.step(-1);
  drafts.step(-1);
  assert.deepEqual([drafts.current.name, shelved()], ["mine", ["mine"]]);
  drafts.step(1);
  drafts.commit({ name: "changed" });
  drafts.begin({ name: "three" }, BLANK.extras, true);
  assert.deepEqual(shelved(), ["mine", "changed", "three"]);
});

test("undo does not lead back into a board that another tab has changed since", () => {
  useStorage();
  const drafts = withNames("mine");
  const other = open();
  drafts.begin({ name: "next" }, BLANK.extras, true);
  other.commit({ name: "theirs" });
  drafts.reload(other.id);
  assert.deepEqual([undoAll(drafts), shelved()], [["next"], ["theirs", "next"]]);
});

test("each board has its own undo, and a blank one takes no place on the shelf", () => {
  useStorage();
  const drafts = withNames("a", "b");
  const { id } = drafts;
  drafts.open(null);
  assert.deepEqual([drafts.canStep(-1), shelved()], [false, ["b"]]);
  drafts.commit({ name: "c" });
  drafts.open(id);
  assert.deepEqual([undoAll(drafts), shelved()], [["b", "a", "first"], ["c"]]);
});

test("the released draft moves onto the shelf with its undo and its extras", () => {
  const items = useStorage().set("workshop-sea", '[{"name": "old"}, {"name": "new"}]');
  const drafts = open();
  assert.deepEqual([shelved(), drafts.extras, items.has("workshop-sea")], [["new"], { photo: "released" }, false]);
  assert.deepEqual(undoAll(drafts), ["new", "old"]);
});

test("a board for which there is no room lasts while others are opened, and is kept once one is deleted", () => {
  useStorage(350);
  const drafts = withNames("a".repeat(150));
  const { id } = drafts;
  drafts.open(null);
  drafts.commit({ name: "b".repeat(150) });
  assert.equal(drafts.kept, false);
  drafts.open(id);
  drafts.remove();
  assert.deepEqual([drafts.kept, shelved()], [true, ["b".repeat(150)]]);
});

test("a saved file is JSON with a line for each row", async () => {
  const draft = { name: 'The "bay"', size: [2, 3], spots: [], paths: [["a", "b"], ["b", "c"]] };
  const text = await fileOf(draft).text();
  assert.deepEqual(JSON.parse(text), draft);
  assert.match(text, /^ +\["a","b"\],\n +\["b","c"\]$/m);
});
