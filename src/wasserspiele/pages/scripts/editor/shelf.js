/** The boards that people have made for one game. Each has a key of its own in the browser, so tabs overwrite none by accident. */

import { fingerprint } from "../fingerprint.js";
import { recall, remember, storedKeys } from "../storage.js";

/**
 * @typedef {Record<string, any>} Step a draft, with its extras under the key `extras`
 * @typedef {object} Board
 * @property {string} id
 * @property {number} number its place on the shelf, which also stands in for a name
 * @property {string} name for a draft that has no key `name` of its own
 * @property {number} changed in milliseconds since 1970
 * @property {Step[]} steps its undo history, with the current draft last
 */

const VERSION = 1;
/** How much of its undo history a board keeps once another one is opened. */
const CHARACTERS_WHEN_CLOSED = 50_000;

export class Shelf {
  #game;
  /** @type {Map<string, Board>} those that the browser has refused to keep; they last until the page is left */
  #unkept = new Map();

  /** @param {string} game */
  constructor(game) {
    this.#game = game;
    this.#takeReleasedDraft();
  }

  /** @returns {Board[]} in their order */
  boards() {
    const ids = storedKeys().flatMap((key) => this.idIn(key) ?? []);
    const all = [...new Set([...ids, ...this.#unkept.keys()])].flatMap((id) => this.get(id) ?? []);
    return all.sort((a, b) => a.number - b.number || a.id.localeCompare(b.id));
  }

  /** @param {string} id */
  get(id) {
    return this.#unkept.get(id) ?? boardIn(id, recall(this.#key(id)));
  }

  /** @param {string} id */
  isKept(id) {
    return !this.#unkept.has(id);
  }

  /**
   * The id of the board that the browser keeps under a key, if it is one of this shelf.
   * @param {string | null} key
   */
  idIn(key) {
    return key?.startsWith(this.#key("")) ? key.slice(this.#key("").length) : null;
  }

  /**
   * A board that is not on the shelf yet.
   * @param {Step[]} steps
   * @returns {Board}
   */
  fresh(steps, id = newId()) {
    return { id, number: 1 + Math.max(0, ...this.boards().map(({ number }) => number)), name: "", changed: Date.now(), steps };
  }

  /**
   * Where room is short, undo histories give way, and this board's own is the last to go.
   * @param {Board} board
   * @returns {boolean} whether the browser keeps it
   */
  put(board) {
    const kept = this.#write(board) || (this.#dropHistories(board.id) && this.#write(board)) || this.#write(withoutHistory(board));
    if (!kept) this.#unkept.set(board.id, board);
    return kept;
  }

  /** @param {string} id */
  remove(id) {
    this.#unkept.delete(id);
    remember(this.#key(id), null);
    for (const board of [...this.#unkept.values()]) this.put(board);
  }

  /** @param {string} id of a board that is no longer being edited */
  close(id) {
    const board = this.get(id);
    if (board) this.put({ ...board, steps: latest(board.steps, CHARACTERS_WHEN_CLOSED) });
  }

  /**
   * Add a board from elsewhere. If it went on differently here, the shelf gets both.
   * @param {Board} board
   * @returns {"known" | "added" | "parted" | "lost"}
   */
  merge(board) {
    const here = this.get(board.id);
    const holds = (/** @type {Board} */ one, /** @type {Board} */ other) => one.steps.some((step) => isSame(step, current(other)));
    const stored = (/** @type {Board} */ each) => this.#write(each) || this.#write(withoutHistory(each));
    if (!here) {
      const isTaken = this.boards().some(({ number }) => number === board.number);
      return stored(isTaken ? { ...board, number: this.fresh([]).number } : board) ? "added" : "lost";
    }
    if (holds(board, here) && board.changed > here.changed) return stored({ ...board, number: here.number }) ? "added" : "lost";
    if (holds(here, board)) return "known";
    const outcome = this.merge({ ...board, id: `${board.id}-${fingerprint(JSON.stringify(current(board)))}` });
    return outcome === "added" ? "parted" : outcome;
  }

  /** The id of the board that this tab's editor is to show. */
  get opened() {
    try {
      return sessionStorage.getItem(this.#key(""));
    } catch {
      return null;
    }
  }

  set opened(id) {
    try {
      sessionStorage.setItem(this.#key(""), id ?? "");
    } catch {
      // Then the editor shows the board that was changed last.
    }
  }

  /** @param {string} id */
  #key(id) {
    return `shelf:${this.#game}:${id}`;
  }

  /** @param {Board} board */
  #write({ id, ...board }) {
    const kept = remember(this.#key(id), JSON.stringify({ version: VERSION, ...board }));
    if (kept) this.#unkept.delete(id);
    return kept;
  }

  /** @param {string} except */
  #dropHistories(except) {
    const others = this.boards().filter(({ id, steps }) => id !== except && steps.length > 1);
    return others.filter((board) => this.#write(withoutHistory(board))).length > 0;
  }

  /** Release 1.0 kept one draft for each game. It leaves its key first, since there may be no room to have it twice. */
  #takeReleasedDraft() {
    const key = `workshop-${this.#game}`;
    const text = recall(key);
    const board = releasedDraftIn(text);
    if (!board) return;
    remember(key, null);
    if (this.merge({ ...board, changed: this.get(board.id) ? 0 : Date.now() }) !== "lost") return;
    remember(key, text);
    this.#unkept.set(board.id, board);
  }
}

/**
 * Put a draft on a game's shelf, unless it is there already. It is the board that the editor shows next.
 * @param {string} game
 * @param {object} draft
 * @param {string} [name] for a draft that holds none
 * @returns {boolean} whether the browser keeps it
 */
export function shelve(game, draft, name = "") {
  const shelf = new Shelf(game);
  const board = shelf.boards().find((each) => isSame(draftOf(each), draft)) ?? { ...shelf.fresh([{ ...draft, extras: {} }]), name };
  if (!shelf.put(board)) return false;
  shelf.opened = board.id;
  return true;
}

/**
 * The board in a stored text. Null if the text is damaged, or from a later release.
 * @param {string} id
 * @param {string | null} text
 * @returns {Board | null}
 */
export function boardIn(id, text) {
  const { version, number, name, changed, steps } = parsed(text) ?? {};
  const isSound = version === VERSION && Number.isSafeInteger(number) && typeof name === "string" && Number.isFinite(changed);
  return isSound && areSteps(steps) ? { id, number, name, changed, steps } : null;
}

/**
 * The draft of release 1.0 as a board. Its id follows from its content, so it gets onto a shelf only once.
 * @param {string | null} text
 * @returns {Board | null}
 */
export function releasedDraftIn(text) {
  const steps = parsed(text);
  return areSteps(steps) ? { id: fingerprint(JSON.stringify(steps.at(-1))), number: 1, name: "", changed: 0, steps } : null;
}

/** @param {Board} board */
export const current = (board) => board.steps[board.steps.length - 1];

/** @param {Board} board */
export function draftOf(board) {
  const { extras: _, ...draft } = current(board);
  return draft;
}

/** @param {Board} board */
export const nameOf = (board) => String(current(board).name ?? board.name);

/**
 * The last step, and as many before it as take about so many characters.
 * @param {Step[]} steps
 * @param {number} characters
 */
export const latest = (steps, characters) => steps.slice(-1 - Math.floor(characters / JSON.stringify(steps.at(-1)).length));

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** @param {Board} board */
const withoutHistory = (board) => ({ ...board, steps: [current(board)] });

const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");

/**
 * @param {unknown} steps
 * @returns {steps is Step[]}
 */
function areSteps(steps) {
  return Array.isArray(steps) && steps.length > 0 && steps.every((step) => step?.constructor === Object);
}

/** @param {string | null} text */
function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return null;
  }
}
