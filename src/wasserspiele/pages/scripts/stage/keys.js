/** Keys that play on the board. */

/** @import { Point } from "../types.js" */

/** @type {Map<string, Point>} */
const ARROWS = new Map([["ArrowRight", [1, 0]], ["ArrowDown", [0, 1]], ["ArrowLeft", [-1, 0]], ["ArrowUp", [0, -1]]]);

/** @param {KeyboardEvent} event */
export const arrowOf = (event) => ARROWS.get(event.key);

/** @param {KeyboardEvent} event one that is the browser's, a dialog's or the log's is not for the board */
export function isForBoard({ ctrlKey, metaKey, altKey, target }) {
  return !(ctrlKey || metaKey || altKey || (target instanceof Element && target.closest("dialog, .log, .caption")));
}
