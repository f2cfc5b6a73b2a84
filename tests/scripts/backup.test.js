import assert from "node:assert/strict";
import { test } from "node:test";

import { checked, merge } from "../../src/wasserspiele/pages/scripts/backup/browser.js";
import { cut, joined } from "../../src/wasserspiele/pages/scripts/backup/parts.js";
import { Shelf, nameOf } from "../../src/wasserspiele/pages/scripts/editor/shelf.js";
import { useStorage } from "./browser.js";

const drafts = (...names) => JSON.stringify(names.map((name) => ({ name })));
const board = (changed, ...names) => `{"version": 1, "number": 1, "name": "", "changed": ${changed}, "steps": ${drafts(...names)}}`;
const shelved = () => new Shelf("sea").boards().map(nameOf);
const NOTHING = { settings: 0, boards: 0, partedBoards: 0, lost: 0 };

test("a file is cut into small parts that add up to it, with finished games before tables", () => {
  const many = Object.fromEntries([..."abcdefg"].map((key) => [key, "ö".repeat(20)]));
  const file = { backup: 1, tables: many, progress: { games: many, stars: { a: 3 } } };
  const parts = cut({ ...file, browser: { speed: "fast" } }, 100);
  assert.deepEqual(joined(parts), file);
  assert.ok(parts.every((part) => Buffer.byteLength(JSON.stringify(part)) < 140));
  assert.ok(parts.findLastIndex((part) => part.progress) < parts.findIndex((part) => part.tables));
});

test("whatever has the wrong form reaches the host, which names it", () => {
  for (const file of [null, [1], { backup: 1, tables: [], progress: {} }, { backup: 1, tables: {}, progress: { games: 3 } }]) {
    assert.deepEqual(cut(file, 100), [file]);
  }
  assert.deepEqual(cut({ backup: 1, tabels: {} }, 100), [{ backup: 1, tabels: {} }]);
});

test("settings that are here stay, and a released draft from the file joins the one that is here", () => {
  const items = useStorage();
  items.set("speed", "slow").set("workshop-sea", drafts("old", "mine"));
  const entries = checked({ speed: "fast", sounds: "true", "workshop-sea": drafts("first", "theirs"), foreign: "x" });
  assert.deepEqual(merge(entries), { ...NOTHING, settings: 1, boards: 1 });
  assert.deepEqual(merge(entries), NOTHING);
  assert.deepEqual([items.get("speed"), items.get("sounds"), items.size, shelved()], ["slow", "true", 4, ["mine", "theirs"]]);
});

for (const [story, inFile, names, outcome] of [
  ["is behind changes nothing", board(1, "a"), ["b"], {}],
  ["is further replaces the one here", board(3, "a", "b", "c"), ["c"], { boards: 1 }],
  ["went on differently is kept beside the one here", board(3, "a", "x"), ["b", "x"], { boards: 1, partedBoards: 1 }],
]) {
  test(`a board from the file that ${story}, however often it is restored`, () => {
    useStorage().set("shelf:sea:id", board(2, "a", "b"));
    const entries = checked({ "shelf:sea:id": inFile });
    assert.deepEqual([merge(entries), merge(entries), shelved()], [{ ...NOTHING, ...outcome }, NOTHING, names]);
  });
}

test("a photo takes no room from a draft, and its loss is told", () => {
  const items = useStorage(90);
  const entries = checked({ "workshop-photo": "data:image/jpeg;base64,AAAA", "workshop-sea": drafts("bay") });
  assert.deepEqual([merge(entries).lost, items.size, shelved()], [1, 1, ["bay"]]);
});

test("a damaged entry is named", () => {
  for (const entries of [{ "workshop-sea": "[3]" }, { "workshop-photo": "elsewhere.png" }, { speed: 1 }, { "shelf:sea:a": drafts("bay") }]) {
    assert.throws(() => checked(entries), new RegExp(`browser.${Object.keys(entries)}`));
  }
});

test("the switch for reading aloud travels in the file", () => {
  const items = useStorage();
  merge(checked({ speech: "true" }));
  assert.equal(items.get("speech"), "true");
});
