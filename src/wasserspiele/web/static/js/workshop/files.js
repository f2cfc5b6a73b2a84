/** Files into and out of an editor. */

import { find, html } from "../dom.js";
import { messageOf, request } from "../http.js";
import { t } from "../words.js";

/**
 * A file chosen with the button of this id, or dropped on the page.
 * @param {string} id
 * @param {(file: File) => boolean} wanted whether a dropped file is meant for this button
 * @param {(file: File) => Promise<void>} take
 */
export function onFile(id, wanted, take) {
  const input = find(`#${id}-file`, HTMLInputElement);
  find(`#${id}`).addEventListener("click", () => input.click());
  input.addEventListener("change", () => {
    const [file] = input.files ?? [];
    // Otherwise the same file could not be chosen again after mending it.
    input.value = "";
    if (file) take(file);
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const [file] = event.dataTransfer?.files ?? [];
    if (!file) return;
    event.preventDefault();
    if (wanted(file)) take(file);
  });
}

/** @param {object} draft as JSON with one field, path or seat a line, for people who go on by hand */
export function fileOf(draft) {
  const entries = Object.entries(draft).map(([key, value]) => {
    const rows = Array.isArray(value) && typeof value[0] === "object" && value.map((row) => `    ${JSON.stringify(row)}`);
    return `  "${key}": ${rows ? `[\n${rows.join(",\n")}\n  ]` : JSON.stringify(value)}`;
  });
  return new Blob([`{\n${entries.join(",\n")}\n}\n`], { type: "application/json" });
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} path where kits are made
 * @returns {(start: object, name: string) => void} opens the dialog for a position
 */
export function offerKits(path) {
  const dialog = find("#printing", HTMLDialogElement);
  const form = find("#edition", HTMLFormElement);
  const status = find("#pressing");
  let order = { start: {}, name: "" };
  let busy = false;

  form.addEventListener("submit", async (event) => {
    if (event.submitter?.hasAttribute("formmethod")) return;
    event.preventDefault();
    if (busy) return;
    busy = true;
    status.textContent = t("Making the PDF…");
    const { start, name } = order;
    const edition = new URLSearchParams(/** @type {string[][]} */ ([...new FormData(form)]));
    try {
      download(await (await request(`${path}?${edition}`, { start })).blob(), `${name}.pdf`);
      status.textContent = t("Done. Print it on one side, at actual size (100%).");
    } catch (error) {
      status.textContent = messageOf(error);
    }
    busy = false;
  });

  return (start, name) => {
    order = { start, name };
    status.textContent = "";
    dialog.showModal();
  };
}
