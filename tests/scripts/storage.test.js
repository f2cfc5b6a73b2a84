import assert from "node:assert/strict";
import { test } from "node:test";

import { recall, remember } from "../../src/wasserspiele/pages/scripts/storage.js";
import { forbidStorage, useStorage } from "./browser.js";

test("a value is recalled until it is removed", () => {
  useStorage();
  assert.equal(remember("speed", "fast"), true);
  assert.equal(recall("speed"), "fast");
  remember("speed", null);
  assert.equal(recall("speed"), null);
});

test("a full storage refuses a value and keeps the old one", () => {
  useStorage(4);
  remember("speed", "fast");
  assert.equal(remember("speed", "instant"), false);
  assert.equal(recall("speed"), "fast");
});

test("a storage that is switched off holds nothing and throws nothing", () => {
  forbidStorage();
  assert.equal(remember("speed", "fast"), false);
  assert.equal(recall("speed"), null);
});
