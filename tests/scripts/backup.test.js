import assert from "node:assert/strict";
import { test } from "node:test";

import { checked, merge } from "../../src/wasserspiele/pages/scripts/backup/browser.js";
import { cut, joined } from "../../src/wasserspiele/pages/scripts/backup/parts.js";
import { useStorage } from "./browser.js";

const drafts = (...names) => JSON.stringify(names.map((name) => ({ name })));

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

test("settings that are here stay, and a draft from the file is one undo away", () => {
  const items = useStorage();
  items.set("speed", "slow").set("workshop-sea", drafts("old", "mine"));
  const entries = checked({ speed: "fast", sounds: "true", "workshop-sea": drafts("first", "theirs"), foreign: "x" });
  assert.deepEqual(merge(entries), { changed: 1, behindUndo: 1, lost: 0 });
  assert.deepEqual(merge(entries), { changed: 0, behindUndo: 0, lost: 0 });
  assert.deepEqual(Object.fromEntries(items), { speed: "slow", sounds: "true", "workshop-sea": drafts("old", "theirs", "mine") });
});

test("a photo takes no room from a draft, and its loss is told", () => {
  const items = useStorage(30);
  const entries = checked({ "workshop-photo": "data:image/jpeg;base64,AAAA", "workshop-sea": drafts("bay") });
  assert.deepEqual([merge(entries).lost, [...items.keys()]], [1, ["workshop-sea"]]);
});

test("a damaged entry is named", () => {
  for (const entries of [{ "workshop-sea": "[3]" }, { "workshop-photo": "elsewhere.png" }, { speed: 1 }]) {
    assert.throws(() => checked(entries), new RegExp(`browser.${Object.keys(entries)}`));
  }
});
