import assert from "node:assert/strict";
import { test } from "node:test";

import { Drafts } from "../../src/wasserspiele/pages/scripts/editor/drafts.js";
import { fileOf } from "../../src/wasserspiele/pages/scripts/editor/files.js";
import { useStorage } from "./browser.js";

const open = (changed = () => {}) => new Drafts("draft", { name: "first" }, changed, { photo: "usual" });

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
    useStorage().set("draft", stored);
    assert.deepEqual(open().current, { name: "first" });
  });
}

test("a tab takes up the work of another", (context) => {
  useStorage();
  const changed = context.mock.fn();
  const drafts = open(changed);
  withNames("elsewhere");
  drafts.reload();
  assert.deepEqual([drafts.current.name, changed.mock.callCount()], ["elsewhere", 1]);
});

test("a saved file is JSON with a line for each row", async () => {
  const draft = { name: 'The "bay"', size: [2, 3], spots: [], paths: [["a", "b"], ["b", "c"]] };
  const text = await fileOf(draft).text();
  assert.deepEqual(JSON.parse(text), draft);
  assert.match(text, /^ +\["a","b"\],\n +\["b","c"\]$/m);
});
