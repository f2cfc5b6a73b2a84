/** What has been entered. The browser keeps it, so that a family finds its names again. */

import { recall, remember } from "../storage.js";

/** @typedef {boolean | number | string} Value */
/** @typedef {{kind: string, name: string, look: string}} Seat */

/**
 * @typedef {object} Wish
 * @property {Seat[]} seats as many as the game can have
 * @property {Record<string, Value>} answers only those that were given
 * @property {string[]} unticked
 * @property {string[]} own_scenery
 * @property {unknown} start
 */

/**
 * The wish that was kept, if it still has the form of a blank one.
 * @param {string} game
 * @param {Wish} blank
 * @returns {Wish}
 */
export function lastWish(game, blank) {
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
 * @param {Wish} wish
 */
export function keep(game, wish) {
  remember(`wish:${game}`, JSON.stringify(wish));
}

/**
 * The position that the editor has handed over to this tab, or null.
 * @returns {unknown}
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
 * @param {Wish} wish
 * @param {unknown} start
 * @returns {Wish}
 */
export function startingFrom(wish, start) {
  return JSON.stringify(start) === JSON.stringify(wish.start) ? wish : { ...wish, start, answers: {} };
}
