/** The browser's share of the one file: settings, what was last entered in the forms, and the editors' shelves. */

import { Shelf, boardIn, releasedDraftIn } from "../editor/shelf.js";
import { recall, remember } from "../storage.js";
import { t } from "../words.js";
import { isObject } from "./parts.js";

/** On a file host, other sites share the storage. So only these keys are saved and restored. */
const OURS = /^(speed|sounds|chime|speech|layer .+|wish:.+|crew:.+|shelf:.+:.+|workshop-.+)$/;
const PHOTO = "workshop-photo";

/**
 * The game on whose shelf an entry belongs, if it is a board or the draft of release 1.0.
 * @param {string} key
 */
const gameOf = (key) => (key === PHOTO ? undefined : key.match(/^(?:shelf:|workshop-)([^:]+)/)?.[1]);

/**
 * @param {string} key
 * @param {string} value
 */
const boardOf = (key, value) => (key.startsWith("shelf:") ? boardIn(key.split(":").slice(2).join(":"), value) : releasedDraftIn(value));

/** @returns {Record<string, string>} */
export function kept() {
  try {
    return Object.fromEntries(Object.entries(localStorage).filter(([key]) => OURS.test(key)));
  } catch {
    return {};
  }
}

/**
 * The entries of a file that are ours. Throws if one is not what its page stores.
 * @param {any} entries
 * @returns {[string, string][]}
 */
export function checked(entries = {}) {
  const damaged = (/** @type {string} */ key) => new Error(t("This part of the file is damaged: {key}", { key }));
  if (!isObject(entries)) throw damaged("browser");
  const ours = Object.entries(entries).filter(([key]) => OURS.test(key));
  for (const [key, value] of ours) {
    const isSound = typeof value === "string" && (gameOf(key) ? boardOf(key, value) : key !== PHOTO || value.startsWith("data:image/"));
    if (!isSound) throw damaged(`browser.${key}`);
  }
  return ours;
}

/**
 * What is set here stays, and boards join those on the shelves.
 * @param {[string, string][]} entries
 */
export function merge(entries) {
  const outcome = { settings: 0, boards: 0, partedBoards: 0, lost: 0 };
  // The photo is the largest by far, and must not take the room of anything else.
  for (const [key, value] of [...entries].sort(([a], [b]) => Number(a === PHOTO) - Number(b === PHOTO))) {
    const game = gameOf(key);
    const board = game && boardOf(key, value);
    const here = recall(key);
    if (game && board) {
      const merged = new Shelf(game).merge(board);
      if (merged !== "known") outcome[merged === "lost" ? "lost" : "boards"] += 1;
      if (merged === "parted") outcome.partedBoards += 1;
    } else if (here === null) {
      outcome[remember(key, value) ? "settings" : "lost"] += 1;
    } else if (key === PHOTO && here !== value) {
      outcome.lost += 1;
    }
  }
  return outcome;
}
