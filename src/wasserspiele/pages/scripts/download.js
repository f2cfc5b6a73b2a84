/** Handing a file to the viewer. */

import { html } from "./dom.js";

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  // Safari reads the address only after its own question has been answered.
  setTimeout(() => URL.revokeObjectURL(href), 10 * 60_000);
}
