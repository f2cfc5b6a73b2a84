/** A double tap is one command, also if the first has been answered before the finger comes down again. */

const DOUBLE_TAP_MS = 400;

/**
 * Let pointers pass through an element for a moment. A keyboard still reaches it.
 * @param {HTMLElement} element
 */
export function ignoreSecondTap(element) {
  element.style.pointerEvents = "none";
  setTimeout(() => element.style.removeProperty("pointer-events"), DOUBLE_TAP_MS);
}
