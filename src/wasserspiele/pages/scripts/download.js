/** Handing a file to the viewer. */

import { html } from "./dom.js";

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  // Safari first asks whether to download, and reads the address only after the answer.
  setTimeout(() => URL.revokeObjectURL(href), 10 * 60_000);
}
