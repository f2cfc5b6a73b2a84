/** The keys that every editor knows. */

/** @import { Point } from "./geometry.js" */

/** @type {Record<string, Point | undefined>} the direction in which a key moves the cursor */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** @type {Record<string, 1 | -1 | undefined>} whether a key jumps to the next thing or to the previous one */
export const JUMPS = { PageDown: 1, n: 1, N: 1, PageUp: -1, p: -1, P: -1 };

/**
 * Where a jump ends. The first thing follows the last.
 * @template T
 * @param {T[]} things
 * @param {number} index of the thing under the cursor, or -1 if there is none
 * @param {1 | -1} by
 */
export function jumpFrom(things, index, by) {
  const next = index < 0 && by < 0 ? -1 : index + by;
  return things[(next + things.length) % things.length];
}
