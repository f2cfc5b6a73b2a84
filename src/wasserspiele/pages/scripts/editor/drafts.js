/** The board that is open in an editor, with its undo history. Every change goes onto the shelf at once. */

import { current, isSame, latest } from "./shelf.js";

/** @import { Board, Shelf, Step } from "./shelf.js" */

const STEPS_KEPT = 100;
/** Browsers give a site about five million characters, and an editor may need most of them for a picture. */
const CHARACTERS_STORED = 500_000;

/**
 * Extras are what an editor shows or remembers beside the draft, such as a photo. They are undone along with the draft,
 * but they are no part of its file, and the server never sees them.
 * @template {object} Draft
 * @template Extras
 */
export class Drafts {
  /** @type {{board: Board, draft: Draft, extras: Extras, untouched?: boolean}[]} `begin` adds steps of another board */
  #steps = [];
  #index = 0;
  #shelf;
  #blank;
  #releasedExtras;
  #changed;

  /**
   * @param {Shelf} shelf
   * @param {{draft: Draft, extras: Extras}} blank what a new board holds
   * @param {() => void} changed called whenever another draft becomes the current one
   * @param {Extras} [releasedExtras] those of a draft from release 1.0, which stored none
   */
  constructor(shelf, blank, changed, releasedExtras = blank.extras) {
    this.#shelf = shelf;
    this.#blank = blank;
    this.#releasedExtras = releasedExtras;
    this.#changed = changed;
    this.#load(shelf.opened ? shelf.get(shelf.opened) : this.#lastChanged());
  }

  get current() {
    return this.#steps[this.#index].draft;
  }

  get extras() {
    return this.#steps[this.#index].extras;
  }

  /** That of the open board. A blank one is not on the shelf. */
  get id() {
    return this.#steps[this.#index].board.id;
  }

  /** False once the browser has refused to keep the draft. */
  get kept() {
    return this.#shelf.isKept(this.id);
  }

  /** Those of all boards on the shelf. */
  allExtras() {
    return this.#shelf.boards().map((board) => this.#extrasOf(current(board)));
  }

  /** @param {number} by -1 to undo, 1 to redo */
  canStep(by) {
    return this.#index + by in this.#steps;
  }

  /** @param {number} by */
  step(by) {
    if (!this.canStep(by)) return;
    const left = this.id;
    this.#index += by;
    if (by < 0 && this.id !== left) this.#shelf.remove(left);
    this.#store();
  }

  /** @param {Draft} draft */
  commit(draft, extras = this.extras) {
    if (!isSame([draft, extras], [this.current, this.extras])) this.#add({ board: this.#steps[this.#index].board, draft, extras });
  }

  /**
   * Start on another draft, as a step that can be undone. If the open board holds any work, it stays on the shelf.
   * @param {Draft} draft
   * @param {Extras} extras
   * @param {boolean} untouched whether the draft is nobody's work yet, so that the next start may replace it
   * @returns {boolean} whether a board was left on the shelf
   */
  begin(draft, extras, untouched) {
    if (isSame([draft, extras], [this.current, this.extras])) return false;
    const open = this.#steps[this.#index];
    const stays = !open.untouched && !(isSame(open.draft, this.#blank.draft) && !open.board.name);
    if (stays) this.#shelf.close(this.id);
    this.#add({ board: stays ? this.#shelf.fresh([]) : open.board, draft, extras, untouched });
    return stays;
  }

  /** @param {string} name */
  rename(name) {
    if ("name" in this.current) return this.commit({ ...this.current, name });
    const open = this.#steps[this.#index];
    open.board.name = name;
    open.untouched = false;
    this.#store();
  }

  /** @param {string | null} id of a board on the shelf, or null for a blank one */
  open(id) {
    if (id !== this.id) this.#shelf.close(this.id);
    this.#load(id === null ? null : this.#shelf.get(id));
    this.#changed();
  }

  /** Take the open board off the shelf, and open the one that was changed last. */
  remove() {
    this.#shelf.remove(this.id);
    this.open(this.#lastChanged()?.id ?? null);
  }

  /**
   * Take up what another tab has stored. Otherwise this tab would later overwrite it with an older draft.
   * @param {string} id of the board that the other tab has changed
   */
  reload(id) {
    const stored = this.#shelf.get(id);
    const known = this.#steps.slice(0, this.#index + 1).findLast(({ board }) => board.id === id);
    if (!known || (stored && stored.changed === known.board.changed && isSame(current(stored), stepOf(known)))) return;
    if (id === this.id) return this.open(stored ? id : (this.#lastChanged()?.id ?? null));
    const open = this.#steps[this.#index];
    this.#steps = this.#steps.filter(({ board }) => board.id !== id);
    this.#index = this.#steps.indexOf(open);
    this.#changed();
  }

  /** @param {{board: Board, draft: Draft, extras: Extras, untouched?: boolean}} step */
  #add(step) {
    this.#steps = [...this.#steps.slice(0, this.#index + 1), step].slice(-STEPS_KEPT);
    this.#index = this.#steps.length - 1;
    this.#store();
  }

  #store() {
    const { board, draft, extras } = this.#steps[this.#index];
    const steps = this.#steps.slice(0, this.#index + 1).filter((step) => step.board === board);
    // Another tab may have given away the number while this board was blank.
    if (!this.#shelf.get(board.id)) board.number = this.#shelf.fresh([]).number;
    board.changed = Date.now();
    if (steps.length === 1 && !board.name && isSame({ draft, extras }, this.#blank)) this.#shelf.remove(board.id);
    else this.#shelf.put({ ...board, steps: latest(steps.map(stepOf), CHARACTERS_STORED) });
    this.#shelf.opened = board.id;
    this.#changed();
  }

  /** @param {Board | null | undefined} board */
  #load(board) {
    if (board && this.#canOpen(board)) {
      this.#steps = board.steps.map((step) => {
        const { extras: _, ...draft } = step;
        return { board, draft: /** @type {Draft} */ (draft), extras: this.#extrasOf(step) };
      });
      // From now on the released draft's extras must not depend on what other boards bring.
      if (board.steps.some(({ extras }) => !extras)) this.#shelf.put({ ...board, steps: this.#steps.map(stepOf) });
    } else {
      this.#steps = [{ board: this.#shelf.fresh([]), ...this.#blank }];
    }
    this.#index = this.#steps.length - 1;
    this.#shelf.opened = this.id;
  }

  /** @param {Board} board */
  #canOpen({ steps }) {
    return steps.every((step) => Object.keys(this.#blank.draft).every((key) => step[key] !== undefined));
  }

  /** @param {Step} step */
  #extrasOf({ extras }) {
    return extras ? /** @type {Extras} */ ({ ...this.#blank.extras, ...extras }) : this.#releasedExtras;
  }

  #lastChanged() {
    return this.#shelf.boards().sort((a, b) => b.changed - a.changed).at(0);
  }
}

/** @param {{draft: object, extras: unknown}} step */
const stepOf = ({ draft, extras }) => ({ ...draft, extras });
