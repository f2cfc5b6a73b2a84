/** The steps of an opened record. They come from the host in chunks, as they are needed. */

import { ask } from "../http.js";

/** @import { OpenedRecord, Step } from "../types.js" */

export class Steps {
  #opened;
  /** @type {Map<number, Promise<Step[]>>} by the number of actions before each */
  #chunks = new Map();

  /** @param {OpenedRecord} opened */
  constructor(opened) {
    this.#opened = opened;
  }

  /**
   * The latest steps that lead to a place in the record. Throws a `Failure`.
   * @param {number} ply
   */
  async upTo(ply) {
    if (!ply) return [];
    const size = this.#opened.steps_at_once;
    const first = Math.floor((ply - 1) / size) * size;
    const chunk = this.#chunks.get(first) ?? this.#fetch(first);
    this.#chunks.set(first, chunk);
    chunk.catch(() => this.#chunks.delete(first));
    return (await chunk).slice(0, ply - first);
  }

  /**
   * The host gets only the part of the record from the nearest waypoint on, so it replays no more than that.
   * @param {number} first
   * @returns {Promise<Step[]>}
   */
  #fetch(first) {
    const { record, waypoints, spacing, steps_at_once: size } = this.#opened;
    const ply = first % spacing;
    const skipped = first - ply;
    const start = { ...waypoints[skipped / spacing], options: record.start?.options };
    const actions = record.actions.slice(skipped, first + size);
    const identities = this.#opened.identities[skipped / spacing];
    return ask("/ui/records/steps", { record: { ...record, start, actions }, ply, skipped, identities });
  }
}
