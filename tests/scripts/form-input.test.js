import assert from "node:assert/strict";
import { test } from "node:test";

import { handOver, handedOver, keep, lastInput, startingFrom, withFriend } from "../../src/wasserspiele/pages/scripts/new-game/input.js";
import { useStorage } from "./browser.js";

const SEATS = [{ kind: "easy", name: "Kim", look: "red" }, { kind: "strong", name: "", look: "blue" }];
const BLANK = { seats: SEATS.map((seat) => ({ ...seat, name: "" })), answers: {}, start: null };

test("a sea that is handed over again is played, although another board was picked the last time", () => {
  useStorage();
  globalThis.sessionStorage = localStorage;
  const start = { options: { board: { name: "Bay" } } };
  keep("sea", { seats: SEATS, answers: { board: "lagoon" }, start });
  handOver("sea", start);
  assert.deepEqual(startingFrom(lastInput("sea", BLANK), handedOver()), { seats: SEATS, answers: {}, start });
});

test("a game with a friend has a seat here and one by link, even after a game alone", () => {
  const { seats, answers } = withFriend({ seats: SEATS, answers: { players: 1, lifebuoy: true } });
  assert.deepEqual(seats, [{ ...SEATS[0], kind: "human" }, { ...SEATS[1], kind: "open" }]);
  assert.deepEqual(answers, { players: 2, lifebuoy: true });
});
