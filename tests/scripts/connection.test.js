import assert from "node:assert/strict";
import { test } from "node:test";

import { Connection } from "../../src/wasserspiele/pages/scripts/table/connection.js";
import { useNetwork, usePage } from "./browser.js";

const update = (version, since = version) => ({
  version,
  revision: version,
  stamp: `stamp ${version}`,
  acted: true,
  frame: { scene: {} },
  offer: null,
  steps: Array.from({ length: version - since }, (_, index) => ({ version: since + index + 1 })),
});

function connect(t) {
  const advance = usePage(t);
  const sent = useNetwork();
  const heard = { steps: [], states: [] };
  const connection = new Connection("t", update(1), {
    updated: ({ steps }) => heard.steps.push(...steps.map((step) => step.version)),
    connected: (state) => state === heard.states.at(-1) || heard.states.push(state),
    gestured: () => {},
  });
  return { advance, sent, heard, connection, socket: WebSocket.latest };
}

test("a new stamp fetches what happened since, and a known one fetches nothing", async (t) => {
  const { advance, sent, heard, socket } = connect(t);
  socket.say({ stamp: "stamp 1" });
  socket.say({ stamp: "stamp 3" });
  assert.deepEqual(sent.map(({ path }) => path), ["/ui/tables/t/update?since=1"]);
  sent[0].answer(update(3, 1));
  await advance(0);
  assert.deepEqual([heard.steps, sent.length], [[2, 3], 1]);
});

test("answers that overlap or overtake each other show each step once", async (t) => {
  const { sent, heard, connection } = connect(t);
  const asked = [connection.refresh(), connection.refresh(), connection.refresh()];
  for (const [index, version] of [3, 2, 4].entries()) {
    sent[index].answer(update(version, 1));
    await asked[index];
  }
  assert.deepEqual(heard.steps, [2, 3, 4]);
});

test("silence is told within three seconds, and a page without a socket polls", async (t) => {
  const { advance, sent, heard, socket } = connect(t);
  socket.onclose({ code: 1006 });
  for (let passed = 0; passed < 3000; passed += 250) await advance(250);
  assert.deepEqual([heard.states, sent[0].path], [["offline"], "/ui/tables/t/update?since=1&polling"]);
  sent[0].answer(update(2, 1));
  await advance(0);
  assert.deepEqual([heard.states, heard.steps], [["offline", "online"], [2]]);
});

test("a deleted table is told once, and not asked for again", async (t) => {
  const { advance, sent, heard, socket } = connect(t);
  socket.onclose({ code: 4404 });
  await advance(10_000);
  assert.deepEqual([heard.states, sent.length], [["deleted"], 0]);
});

test("an update that the socket brings is shown without a request, unless the page has missed one before", (t) => {
  const { sent, heard, socket } = connect(t);
  socket.say({ stamp: "stamp 2", update: update(2, 1), since: 1 });
  assert.deepEqual([heard.steps, sent.length], [[2], 0]);
  socket.say({ stamp: "stamp 4", update: update(4, 3), since: 3 });
  assert.deepEqual([heard.steps, sent.map(({ path }) => path)], [[2], ["/ui/tables/t/update?since=2"]]);
});

test("scenes and pictures are whole again, also when some steps are known already", (t) => {
  const { connection, socket } = connect(t);
  const step = (version, scene) => ({ version, frame: { scene } });
  const tell = (version, more) => socket.say({ stamp: `stamp ${version}`, since: 1, update: { ...update(version), ...more } });
  tell(2, { steps: [step(2, { a: 2, b: 2 })] });
  const choices = [{ move: { picture: "<a/>" }, picture: "<b/>" }, { move: { picture: "1" }, picture: null }, { move: null, picture: "0" }];
  tell(4, { steps: [step(2, { a: 0 }), step(3, { b: 3 }), step(4, { b: 4 })], offer: { choices } });
  const { steps, frame, offer } = connection.known;
  assert.deepEqual([...steps.map((each) => each.frame.scene), frame.scene], [{ a: 2, b: 3 }, { a: 2, b: 4 }, { a: 2, b: 4 }]);
  assert.deepEqual(offer.choices.map(({ move, picture }) => [move?.picture, picture]), [["<a/>", "<b/>"], ["<b/>", null], [undefined, "<a/>"]]);
});
