import assert from "node:assert/strict";
import { test } from "node:test";

import "./browser.js";

const { Failure } = await import("../../src/wasserspiele/pages/scripts/http.js");
const { Outlooks } = await import("../../src/wasserspiele/pages/scripts/records/outlooks.js");
const { Position } = await import("../../src/wasserspiele/pages/scripts/records/variations.js");

const OUTLOOK = { summary: "", percents: [], best: [{}, {}] };
const settled = () => new Promise((resolve) => setImmediate(resolve));

/** A coach whose answers the test gives. */
function coach() {
  const [questions, told] = [[], []];
  const ask = (position, deep) => new Promise((answer, fail) => questions.push({ about: [position.ply, deep], answer, fail }));
  return { questions, told, outlooks: new Outlooks(ask, (position, problem) => told.push([position.ply, problem]), async () => {}) };
}

test("positions that were only passed through are not asked about, and a late answer is not shown", async () => {
  const { questions, told, outlooks } = coach();
  for (const ply of [1, 2, 3]) void outlooks.want(new Position(ply));
  for (const number of [0, 1, 2]) {
    questions[number].answer(OUTLOOK);
    await settled();
  }
  assert.deepEqual(questions.map(({ about }) => about), [[1, false], [3, false], [3, true]]);
  assert.deepEqual(told, [[3, ""], [3, ""]]);
});

test("a busy coach is asked again, and one that refuses is not", async () => {
  const { questions, told, outlooks } = coach();
  void outlooks.want(new Position(1));
  for (const [number, failure] of [new Failure("Busy", 503, "busy"), new Failure("Off", 403, "hints_off")].entries()) {
    questions[number].fail(failure);
    await settled();
  }
  assert.deepEqual([questions.length, told], [2, [[1, "Busy"], [1, "Off"]]]);
});

test("a line goes on through the move that was visited last, and keeps the others", () => {
  const root = new Position(4);
  const left = root.child("left", {});
  root.next = root.child("right", {});
  root.next.next = root.next.child("up", {});
  assert.deepEqual(root.line.at(-1).moves.map(({ action }) => action), ["right", "up"]);
  assert.equal(root.child("left", {}), left);
});
