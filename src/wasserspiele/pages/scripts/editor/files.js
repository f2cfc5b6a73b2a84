/** Files into and out of an editor. */

import { find } from "../dom.js";

/**
 * Take files that are chosen with the button of this id, or dropped on the page.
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

/**
 * A draft as a JSON file. Each row of a list gets a line, so that people can go on editing it by hand.
 * @param {object} draft
 */
export function fileOf(draft) {
  const entries = Object.entries(draft).map(([key, value]) => {
    const rows =
      Array.isArray(value) && typeof value[0] === "object" && value.map((row) => `    ${JSON.stringify(row)}`);
    return `  "${key}": ${rows ? `[\n${rows.join(",\n")}\n  ]` : JSON.stringify(value)}`;
  });
  return new Blob([`{\n${entries.join(",\n")}\n}\n`], { type: "application/json" });
}
