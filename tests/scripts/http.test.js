import assert from "node:assert/strict";
import { test } from "node:test";

import { ask, deliver } from "../../src/wasserspiele/pages/scripts/http.js";
import { useNetwork, usePage } from "./browser.js";

test("a command whose answer is lost is sent again under the same id", async (t) => {
  const advance = usePage(t);
  const sent = useNetwork();
  const answer = deliver("/lost", { verb: "act" });
  sent[0].lose();
  await advance(0);
  await advance(700);
  sent[1].answer({ version: 1 });
  assert.deepEqual(await (await answer).json(), { version: 1 });
  assert.match(sent[0].body.id, /^[0-9a-f]{32}$/);
  assert.deepEqual(sent[1].body, sent[0].body);
});

test("a stalled attempt is given up for a new one within four seconds", async (t) => {
  const advance = usePage(t);
  const sent = useNetwork();
  const answer = deliver("/stalled", {});
  await advance(2500);
  await advance(700);
  sent[1].answer({});
  assert.equal((await answer).status, 200);
});

test("a double tap is one request, and a later tap is another command", async (t) => {
  usePage(t);
  const sent = useNetwork();
  const taps = [deliver("/twice", { on: true }, "?since=1"), deliver("/twice", { on: true }, "?since=2")];
  sent[0].answer({ done: 1 });
  assert.deepEqual(await Promise.all(taps.map(async (tap) => (await tap).json())), [{ done: 1 }, { done: 1 }]);
  const later = deliver("/twice", { on: true });
  sent[1].answer({});
  await later;
  assert.equal(sent.length, 2);
  assert.notEqual(sent[1].body.id, sent[0].body.id);
});

test("trying again after all attempts have failed keeps the id, but a refusal is final", async (t) => {
  const advance = usePage(t);
  const sent = useNetwork();
  const failed = assert.rejects(deliver("/down", {}), { code: "unreachable" });
  for (let attempt = 0; attempt < 5; attempt++) {
    sent[attempt].lose();
    await advance(0);
    await advance(700);
  }
  await failed;
  const again = deliver("/down", {});
  sent[5].answer({ error: "seat_taken", message: "Taken." }, 409);
  await assert.rejects(again, { status: 409, code: "seat_taken", message: "Taken." });
  assert.deepEqual([sent.length, sent[5].body.id], [6, sent[0].body.id]);
});

test("a fault, a timeout and a lost connection each have their own message", async (t) => {
  const advance = usePage(t);
  const sent = useNetwork();
  const failures = [ask("/a"), ask("/b", undefined, 1000), ask("/c"), ask("/d")].map((each) => each.catch((error) => error.message));
  sent[0].answer("Internal Server Error", 500);
  sent[2].lose();
  sent[3].answer("Bad Gateway", 502);
  await advance(1000);
  assert.deepEqual(await Promise.all(failures), [
    "Something went wrong on the server (error 500). Your game is safe.",
    "The server took too long to answer. Please try again.",
    "The server cannot be reached. Please try again.",
    "The server cannot be reached. Please try again.",
  ]);
});
