/** A draft with its undo history, kept in the browser so that it survives a reload. */

import { recall, remember } from "../storage.js";

const STEPS_KEPT = 100;
/** Browsers give a site about five million characters, and an editor may need most of them for a picture. */
const CHARACTERS_STORED = 500_000;

/**
 * Extras are what an editor shows or remembers beside the draft, such as a photo. They are undone along with the draft,
 * but they are no part of its file, and the server never sees them.
 * @template Draft, Extras
 */
export class Drafts {
  /** @type {{draft: Draft, extras: Extras}[]} */
  #steps;
  #index = 0;
  #first;
  #key;
  #changed;
  /** False once the browser has refused to keep the draft. */
  kept = true;

  /**
   * @param {string} key under which the browser keeps it
   * @param {Draft} first the draft of somebody who has none yet
   * @param {() => void} changed called whenever another draft becomes the current one
   * @param {Extras} extras those of the first draft, and of stored drafts that have none
   */
  constructor(key, first, changed, extras) {
    this.#key = key;
    this.#changed = changed;
    this.#first = { draft: first, extras };
    this.#steps = [this.#first];
    this.#load();
  }

  get current() {
    return this.#steps[this.#index].draft;
  }

  get extras() {
    return this.#steps[this.#index].extras;
  }

  /** @param {number} by -1 to undo, 1 to redo */
  canStep(by) {
    return this.#index + by in this.#steps;
  }

  /** @param {number} by */
  step(by) {
    if (!this.canStep(by)) return;
    this.#index += by;
    this.#store();
  }

  /** @param {Draft} draft */
  commit(draft, extras = this.extras) {
    if (JSON.stringify([draft, extras]) === JSON.stringify([this.current, this.extras])) return;
    this.#steps = [...this.#steps.slice(0, this.#index + 1), { draft, extras }].slice(-STEPS_KEPT);
    this.#index = this.#steps.length - 1;
    this.#store();
  }

  /** Take up what another tab has stored. Otherwise this tab would later overwrite it with an older draft. */
  reload() {
    if (this.#load()) this.#changed();
  }

  #store() {
    const room = Math.floor(CHARACTERS_STORED / JSON.stringify(this.current).length);
    const steps = this.#steps.slice(Math.max(this.#index - room, 0), this.#index + 1);
    this.kept = remember(this.#key, JSON.stringify(steps.map(({ draft, extras }) => ({ ...draft, extras }))));
    this.#changed();
  }

  #load() {
    let steps;
    try {
      steps = JSON.parse(recall(this.#key) ?? "[]");
    } catch {
      return false;
    }
    const keys = Object.keys(/** @type {object} */ (this.#first.draft));
    const whole = (/** @type {any} */ step) => keys.every((key) => step?.[key] !== undefined);
    if (!Array.isArray(steps) || !steps.length || !steps.every(whole)) return false;
    this.#steps = steps.map(({ extras, ...draft }) => ({ draft, extras: { ...this.#first.extras, ...extras } }));
    this.#index = steps.length - 1;
    return true;
  }
}
