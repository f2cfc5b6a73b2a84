import assert from "node:assert/strict";
import { test } from "node:test";

import { translator } from "../../src/wasserspiele/pages/scripts/words.js";

const t = translator({ "Path: {from} – {to}": ["Nach {to} von {from}"] });

test("a translation may put the placeholders in another order", () => {
  assert.equal(t("Path: {from} – {to}", { from: "a1", to: 0 }), "Nach 0 von a1");
});

test("a message without a translation stays English", () => {
  assert.equal(t("Field {id}", { id: "f1" }), "Field f1");
});

test("a user's text stays as it is, even if it looks like a placeholder", () => {
  assert.equal(t("Path: {from} – {to}", { from: "{to}", to: "$& <b>" }), "Nach $& <b> von {to}");
});
