/** Making a table and going there. */

import { ask, messageOf, url } from "../http.js";

/** @type {HTMLElement | null} the button whose table is on its way, so that a double tap makes only one */
let pressed = null;

function release() {
  pressed?.removeAttribute("aria-disabled");
  pressed = null;
}

addEventListener("pageshow", (event) => event.persisted && release());

/**
 * @param {string} game
 * @param {object} wish
 * @param {HTMLElement} button
 * @param {HTMLElement} notice where a refusal is told
 */
export async function found(game, wish, button, notice) {
  if (pressed) return;
  pressed = button;
  button.setAttribute("aria-disabled", "true");
  notice.textContent = "";
  try {
    const { id } = await ask(`/ui/forms/${game}/tables`, wish);
    location.assign(url(`/tables/${id}`));
  } catch (error) {
    notice.textContent = messageOf(error);
    release();
  }
}
