/** The steps of an opened record. They come from the host in chunks, as they are needed. */

import { ask } from "../http.js";

/** @import { OpenedRecord, Step } from "../types.js" */

/** So many chunks hold more lines than the log keeps. */
const MOST_CHUNKS = 5;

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
   * They always include the chunk before the place's own, and earlier ones as far as these are at hand.
   * @param {number} ply
   */
  async upTo(ply) {
    if (!ply) return [];
    const size = this.#opened.steps_at_once;
    const last = Math.floor((ply - 1) / size) * size;
    const firsts = last ? [last - size, last] : [last];
    while (firsts.length < MOST_CHUNKS && this.#chunks.has(firsts[0] - size)) firsts.unshift(firsts[0] - size);
    const chunks = await Promise.all(firsts.map((first) => this.#chunk(first)));
    return chunks.flat().slice(0, ply - firsts[0]);
  }

  /** @param {number} first */
  #chunk(first) {
    const chunk = this.#chunks.get(first) ?? this.#fetch(first);
    this.#chunks.set(first, chunk);
    chunk.catch(() => this.#chunks.delete(first));
    return chunk;
  }

  /**
   * @param {number} first
   * @returns {Promise<Step[]>}
   */
  #fetch(first) {
    return ask("/ui/records/steps", excerpt(this.#opened, first, first + this.#opened.steps_at_once));
  }
}

/**
 * A part of a record for the host. It starts at the nearest waypoint, so the host replays no more than that.
 * @param {OpenedRecord} opened
 * @param {number} first the place that is asked about
 * @param {number} last the place at which the part ends
 * @param {string[]} [further] actions to follow there
 */
export function excerpt({ record, waypoints, spacing, identities }, first, last, further = []) {
  const ply = first % spacing;
  const skipped = first - ply;
  const start = { ...waypoints[skipped / spacing], options: record.start?.options };
  const actions = [...record.actions.slice(skipped, last), ...further];
  return { record: { ...record, start, actions }, ply, skipped, identities: identities[skipped / spacing] };
}
