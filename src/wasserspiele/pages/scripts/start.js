/** The start page's one-click games, and its games for children, which take two. */

import { closeOnBackdrop, find, present } from "./dom.js";
import { ignoreSecondTap } from "./double-tap.js";
import "./fresh.js";
import { deliverAndGo, messageOf } from "./http.js";

for (const part of document.querySelectorAll(".offer > div, .childrens-starts")) {
  const notice = find("[role=alert]", HTMLElement, part);
  for (const button of part.querySelectorAll("button")) {
    const { game, input, children } = button.dataset;
    if (children) offerChildrensStarts(button, find(`#children-${children}`, HTMLDialogElement));
    if (!input) continue;
    button.addEventListener("click", () => {
      notice.textContent = "";
      deliverAndGo(`/ui/forms/${game}/tables`, JSON.parse(input), button).catch((error) => (notice.textContent = messageOf(error)));
    });
  }
}

/**
 * @param {HTMLElement} button
 * @param {HTMLDialogElement} dialog
 */
function offerChildrensStarts(button, dialog) {
  closeOnBackdrop(dialog);
  button.addEventListener("click", () => {
    // A child's double tap must neither start the game that appears under its finger, nor close the dialog.
    ignoreSecondTap(dialog);
    present(dialog);
  });
}
