/** What has been entered. The browser keeps it, so that a family finds its names again. */

import { recall, remember } from "../storage.js";

/** @import { FormInput, SeatPlan } from "../types.js" */

/** @typedef {Required<SeatPlan> & {look: string}} Seat */
/** @typedef {Required<Omit<FormInput, "id" | "seats">> & {seats: Seat[]}} Input with as many seats as the game can have */

/**
 * The input that was kept, if it still has the form of a blank one.
 * @param {string} game
 * @param {Input} blank
 * @returns {Input}
 */
export function lastInput(game, blank) {
  try {
    const kept = JSON.parse(recall(`wish:${game}`) ?? "");
    const looks = new Set(kept.seats.map((/** @type {Seat} */ seat) => seat.look.toString()));
    if (looks.size === blank.seats.length) return { ...structuredClone(blank), ...kept };
  } catch {
    // Nothing usable was kept.
  }
  return structuredClone(blank);
}

/**
 * @param {string} game
 * @param {Input} entered
 */
export function keep(game, entered) {
  remember(`wish:${game}`, JSON.stringify(entered));
}

/**
 * Hand a position from the editor to the form. Earlier answers are dropped, since they may have picked another board.
 * Throws if the browser stores nothing.
 * @param {string} game
 * @param {object} start
 */
export function handOver(game, start) {
  sessionStorage.setItem("start", JSON.stringify(start));
  try {
    keep(game, { ...JSON.parse(recall(`wish:${game}`) ?? ""), answers: {} });
  } catch {
    // Nothing usable was kept.
  }
}

/**
 * Hand a whole set-up to the form. The names that were entered last stay with the people. Throws as `handOver` does.
 * @param {string} game
 * @param {FormInput} entered
 */
export function handOverInput(game, { id, ...entered }) {
  const last = lastInput(game, /** @type {Input} */ (entered)).seats;
  const seats = entered.seats.map((seat, n) => (seat.kind === "human" && last[n].kind === "human" ? { ...seat, name: last[n].name } : seat));
  sessionStorage.setItem("start", JSON.stringify(entered.start));
  keep(game, /** @type {Input} */ ({ ...entered, seats }));
}

/**
 * The position that the editor has handed over to this tab, or null.
 * @returns {Input["start"]}
 */
export function handedOver() {
  try {
    return JSON.parse(sessionStorage.getItem("start") ?? "null");
  } catch {
    return null;
  }
}

/**
 * Another start brings options of its own, which earlier answers must not override.
 * @param {Input} entered
 * @param {Input["start"]} start
 * @returns {Input}
 */
export function startingFrom(entered, start) {
  return JSON.stringify(start) === JSON.stringify(entered.start) ? entered : { ...entered, start, answers: {} };
}

/**
 * The input with a board from the shelf, or with none. Answers stay, but for those that the board's start gives itself.
 * @param {Input} entered
 * @param {Input["start"]} start
 * @returns {Input}
 */
export function withBoard(entered, start) {
  const given = start?.options ?? {};
  return { ...entered, start, answers: Object.fromEntries(Object.entries(entered.answers).filter(([key]) => !(key in given))) };
}

/**
 * The input for a game with somebody on another device: the first seat is played here, and the second by link.
 * @param {Input} entered
 * @returns {Input}
 */
export function withFriend(entered) {
  const [mine, theirs, ...others] = entered.seats;
  const { players, ...answers } = entered.answers;
  return {
    ...entered,
    seats: [{ ...mine, kind: "human" }, { ...theirs, kind: "open" }, ...others],
    answers: { ...answers, players: Math.max(Number(players) || 0, 2) },
  };
}

/**
 * The input for a game against bots of one level: the first seat is played here, and all others by such a bot.
 * @param {Input} entered
 * @param {string} level
 * @returns {Input}
 */
export function against(entered, level) {
  const [mine, ...others] = entered.seats;
  return { ...entered, seats: [{ ...mine, kind: "human" }, ...others.map((seat) => ({ ...seat, kind: level, name: "" }))] };
}
