/** The buttons of `shared/link.html`, in whichever dialog they appear. */

import { find } from "../dom.js";
import { t } from "../words.js";

/**
 * @param {HTMLInputElement} field
 * @param {HTMLElement} button
 */
async function copy(field, button) {
  field.select();
  // Over plain http there is no clipboard API, but the old command still works.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  if (copied || document.execCommand("copy")) button.textContent = t("Copied");
}

/**
 * @param {HTMLInputElement} field
 * @param {Element} row
 */
async function send(field, row) {
  try {
    // Some browsers lack this, and show no button for it.
    await navigator.share({ url: field.value });
  } catch (error) {
    const isCancelled = error instanceof DOMException && error.name === "AbortError";
    if (!isCancelled) await copy(field, find("[data-copy]", HTMLElement, row));
  }
}

document.documentElement.toggleAttribute("data-can-send", "share" in navigator);
document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  const row = button && button.closest(".link");
  if (!button || !row) return;
  const field = find("input", HTMLInputElement, row);
  void ("send" in button.dataset ? send(field, row) : copy(field, button));
});
