/** Handing a file to the viewer. */

import { find, html } from "./dom.js";
import { messageOf } from "./http.js";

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

/** @param {HTMLFormElement} form */
export const fieldsOf = (form) => new URLSearchParams([...new FormData(form)].map(([key, value]) => [key, String(value)]));

/**
 * Let a form order a PDF. Its element with the role `status` tells how that goes.
 * @param {HTMLFormElement} form
 * @param {(fields: URLSearchParams) => Promise<Response>} send
 * @param {string} waiting
 * @param {string} done
 */
export function downloadOnSubmit(form, send, waiting, done) {
  const status = find("[role=status]", HTMLElement, form);
  let busy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    status.classList.remove("bad");
    status.textContent = waiting;
    try {
      const response = await send(fieldsOf(form));
      const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
      download(await response.blob(), name ?? "wasserspiele.pdf");
      status.textContent = done;
    } catch (error) {
      status.classList.add("bad");
      status.textContent = messageOf(error);
    }
    busy = false;
  });
}
