/** Handing a short text on, by the best means that the browser has. Over plain http it has no Web Share or clipboard. */

import { t } from "./words.js";

/**
 * @param {HTMLElement} holder shows the text
 * @returns {Promise<string>} what the viewer needs to be told, if anything
 */
export async function share(holder) {
  const text = holder.textContent ?? "";
  try {
    // Some browsers lack this, and then the clipboard is tried.
    await navigator.share({ text });
    return "";
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return "";
  }
  try {
    await navigator.clipboard.writeText(text);
    return t("Copied. Paste it into a message.");
  } catch {
    getSelection()?.selectAllChildren(holder);
    return document.execCommand("copy") ? t("Copied. Paste it into a message.") : t("The text is selected. Copy it into a message.");
  }
}
