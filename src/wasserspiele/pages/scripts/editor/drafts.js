/** A draft with its undo history, kept in the browser so that it survives a reload. */

import { recall, remember } from "../storage.js";

const STEPS_KEPT = 100;
/** Browsers give a site about five million characters, and an editor may need most of them for a picture. */
const CHARACTERS_STORED = 500_000;

/** @template Draft */
export class Drafts {
  /** @type {Draft[]} */
  #steps;
  #index = 0;
  #key;
  #changed;
  /** False once the browser has refused to keep the draft. */
  kept = true;

  /**
   * @param {string} key under which the browser keeps it
   * @param {Draft} first the draft of somebody who has none yet
   * @param {() => void} changed called whenever another draft becomes the current one
   */
  constructor(key, first, changed) {
    this.#key = key;
    this.#changed = changed;
    this.#steps = [first];
    this.#load();
  }

  get current() {
    return this.#steps[this.#index];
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
  commit(draft) {
    if (JSON.stringify(draft) === JSON.stringify(this.current)) return;
    this.#steps = [...this.#steps.slice(0, this.#index + 1), draft].slice(-STEPS_KEPT);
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
    this.kept = remember(this.#key, JSON.stringify(steps));
    this.#changed();
  }

  #load() {
    let steps;
    try {
      steps = JSON.parse(recall(this.#key) ?? "[]");
    } catch {
      return false;
    }
    const keys = Object.keys(/** @type {object} */ (this.current));
    const whole = (/** @type {any} */ step) => keys.every((key) => step?.[key] !== undefined);
    if (!Array.isArray(steps) || !steps.length || !steps.every(whole)) return false;
    this.#steps = steps;
    this.#index = steps.length - 1;
    return true;
  }
}
