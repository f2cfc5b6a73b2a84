/** Saving everything in one file, and restoring it. Nothing is restored before all of the file has been checked. */

import { find } from "../dom.js";
import { download } from "../download.js";
import { Failure, ask, messageOf } from "../http.js";
import { t } from "../words.js";
import { checked, kept, merge } from "./browser.js";
import { cut, joined } from "./parts.js";

/** Parts of this size take the host about a second each. */
const PART_BYTES = 150_000;
const ATTEMPTS = 12;
const BETWEEN_ATTEMPTS_MS = 5000;

const saving = find("#saving");
const restoring = find("#restoring");
const button = find("button", HTMLButtonElement, saving);
const input = find("input", HTMLInputElement, restoring);
const mostBytes = Number(restoring.dataset.mostBytes);

/**
 * A large file uses up a server's allowance of requests, which comes back within a minute.
 * @param {string} path
 * @param {unknown} body
 */
async function askPatiently(path, body) {
  for (let attempt = 1; ; attempt += 1) {
    try {
      return await ask(path, body);
    } catch (error) {
      const passes = error instanceof Failure && (error.code === "too_many_requests" || error.code.endsWith("_busy"));
      if (!passes || attempt === ATTEMPTS) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_ATTEMPTS_MS));
  }
}

async function save() {
  const parts = [];
  for (let after = ""; after !== null; ) {
    const part = await askPatiently("/ui/backup/part", { after });
    parts.push(part.file);
    after = part.after;
  }
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const name = `wasserspiele-${day}.json`;
  download(new Blob([JSON.stringify({ ...joined(parts), browser: kept() })], { type: "application/json" }), name);
  return t("The file is called {name}. Look for it among your downloads.", { name });
}

/**
 * The host reads a file best, and says best what is wrong with it. Of one that is too large it gets only the start.
 * @param {File} file
 */
async function contentOf(file) {
  if (file.size <= mostBytes) return askPatiently("/ui/backup/open", file);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0]] ?? "utf-8";
  try {
    return JSON.parse(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch (error) {
    const start = file.slice(0, Math.min(mostBytes, 1000));
    if (!/^\W*\{/.test(await start.text())) await ask("/ui/backup/open", start);
    throw new Error(t("The file is damaged or cut off ({detail}).", { detail: messageOf(error) }));
  }
}

/**
 * @param {File} file
 * @param {HTMLProgressElement} bar
 */
async function restore(file, bar) {
  let parts, entries;
  try {
    const content = await contentOf(file);
    parts = cut(content, Math.min(PART_BYTES, mostBytes / 2));
    bar.max = 2 * parts.length;
    for (const part of parts) {
      await askPatiently("/ui/backup/check", part);
      bar.value += 1;
    }
    entries = checked(content.browser);
  } catch (error) {
    throw new Error([messageOf(error), t("Nothing was changed.")].join("\n"));
  }
  const counts = { tables: 0, parted: 0, games: 0, documents: 0 };
  try {
    for (const part of parts) {
      const more = await askPatiently("/ui/backup/restore", part);
      for (const key of /** @type {(keyof typeof counts)[]} */ (Object.keys(counts))) counts[key] += more[key];
      bar.value += 1;
    }
  } catch (error) {
    throw new Error([messageOf(error), t("Not all was restored. Choose the file again to add the rest.")].join("\n"));
  }
  return told({ ...counts, ...merge(entries) });
}

/** @param {Record<string, number>} counts */
function told({ tables, parted, games, documents, settings, boards, partedBoards, lost }) {
  const lines = [
    tables && t("Unfinished games: {n}", { n: tables }),
    games && t("Games in the logbook: {n}", { n: games }),
    documents && t("Other progress: {n}", { n: documents }),
    boards && t("Boards on the editors' shelves: {n}", { n: boards }),
    settings && t("Settings: {n}", { n: settings }),
    parted && t("A game went on differently here and in the file. You now have both."),
    partedBoards && t("A board was changed differently here and in the file. You now have both."),
    lost && t("This browser has no room for a photo or a board from the file."),
  ].filter(Boolean);
  return lines.length ? [t("Restored!"), ...lines].join("\n") : t("Everything in the file is here already.");
}

/**
 * @param {HTMLElement} section
 * @param {(bar: HTMLProgressElement) => Promise<string>} work gives what to tell of it
 */
async function run(section, work) {
  const bar = find("progress", HTMLProgressElement, section);
  const focused = document.activeElement;
  for (const notice of document.querySelectorAll(".card .notice[role]")) notice.textContent = "";
  bar.removeAttribute("value");
  bar.hidden = false;
  button.disabled = input.disabled = true;
  try {
    find("[role=status]", HTMLElement, section).textContent = await work(bar);
  } catch (error) {
    find("[role=alert]", HTMLElement, section).textContent = messageOf(error);
  }
  bar.hidden = true;
  button.disabled = input.disabled = false;
  if (focused instanceof HTMLElement) focused.focus();
  section.querySelector(".notice:not(:empty)")?.scrollIntoView({ block: "nearest" });
}

async function restoreChosen() {
  const file = input.files?.[0];
  if (file) await run(restoring, (bar) => restore(file, bar));
  input.value = "";
}

button.addEventListener("click", () => run(saving, save));
input.addEventListener("change", restoreChosen);
// Over a slow connection, a file may have been chosen before this script has come.
void restoreChosen();
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  event.preventDefault();
  if (file && !input.disabled) void run(restoring, (bar) => restore(file, bar));
});
