/** What the app has to say about itself. An element with `data-when` is shown while that condition holds. */

/** @type {Set<string>} */
const holding = new Set();
/** @type {Document | null} */
let page = null;

/**
 * @param {string} condition
 * @param {boolean} [holds]
 */
export function say(condition, holds = true) {
  if (holds === holding.has(condition)) return;
  if (holds) holding.add(condition);
  else holding.delete(condition);
  show();
}

/** @param {Document} shown the page in the frame, which may have such elements too */
export function sayIn(shown) {
  page = shown;
  show();
}

/** @param {number} share of the download, from 0 to 1 */
export function showProgress(share) {
  for (const bar of document.querySelectorAll("progress")) {
    if (share < 1) bar.value = share;
    else bar.removeAttribute("value");
  }
}

function show() {
  for (const element of [document, page].flatMap((each) => [...(each?.querySelectorAll("[data-when]") ?? [])])) {
    element.toggleAttribute("hidden", !holding.has(element.getAttribute("data-when") ?? ""));
  }
}
