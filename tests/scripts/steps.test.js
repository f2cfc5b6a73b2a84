import assert from "node:assert/strict";
import { test } from "node:test";

import { Steps } from "../../src/wasserspiele/pages/scripts/records/steps.js";
import { useNetwork, usePage } from "./browser.js";

test("steps far into a record are asked for once, from the waypoint before them", async (t) => {
  usePage(t);
  const sent = useNetwork();
  const record = { game: "g", start: { at: 0, options: { size: 9 } }, actions: [..."abcdefghijklmnop"] };
  const waypoints = [{ at: 0 }, { at: 6 }, { at: 12 }];
  const steps = new Steps({ record, waypoints, identities: [[], [1, 0], [1]], spacing: 6, steps_at_once: 3 });
  const asked = steps.upTo(11);
  const excerpt = { game: "g", start: { at: 6, options: { size: 9 } }, actions: [..."ghijkl"] };
  assert.deepEqual(sent[0].body, { record: excerpt, ply: 3, skipped: 6, identities: [1, 0] });
  sent[0].answer([10, 11, 12]);
  assert.deepEqual([await asked, await steps.upTo(12), await steps.upTo(0), sent.length], [[10, 11], [10, 11, 12], [], 1]);
});
