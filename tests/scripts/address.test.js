import assert from "node:assert/strict";
import { test } from "node:test";

import { Address } from "../../src/wasserspiele/pages/scripts/records/address.js";

test("half a minute of dragging stays within Safari's limit, and the address ends at the last place", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const written = [];
  globalThis.history = { replaceState: (state, title, address) => written.push(address) };
  const address = new Address();
  address.show(0);
  assert.deepEqual(written, ["#0"]);
  for (let ply = 1; ply <= 3001; ply += 1) {
    t.mock.timers.tick(10);
    address.show(ply);
  }
  assert.equal(written.length, 80);
  t.mock.timers.tick(500);
  assert.equal(written.at(-1), "#3001");
});
