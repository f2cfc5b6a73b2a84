/** The logbook's pages: local dates, pars that come later, exporting and deleting. */

import { find } from "./dom.js";
import { download } from "./download.js";
import "./fresh.js";
import { host } from "./host.js";
import { ask, messageOf } from "./http.js";
import { isMeant } from "./question.js";
import { t } from "./words.js";

const progress = find("#progress");
const trouble = find("#trouble");

/**
 * @param {HTMLElement} element shown as busy meanwhile
 * @param {() => Promise<void>} work
 */
async function reporting(element, work) {
  if (element.hasAttribute("aria-disabled")) return;
  element.setAttribute("aria-disabled", "true");
  trouble.textContent = "";
  try {
    await work();
  } catch (error) {
    progress.textContent = "";
    trouble.textContent = messageOf(error);
    trouble.scrollIntoView({ block: "nearest" });
  } finally {
    element.removeAttribute("aria-disabled");
  }
}

async function catchUp() {
  for (let told; !(told = await ask("/ui/logbook/catch-up", {})).done; ) {
    progress.textContent = t("Your earlier games are being entered: {n} so far …", { n: told.games });
  }
  host.reload();
}

/** One after another, since each keeps the engine busy for seconds. */
async function fillPars() {
  for (const cell of document.querySelectorAll("[data-par]")) {
    const par = await ask(`/ui/logbook/games/${cell.getAttribute("data-par")}/par`).catch(() => null);
    cell.textContent = par ?? "–";
  }
}

/** @param {string} name */
async function exportTable(name) {
  // Without this mark, spreadsheets misread umlauts.
  const parts = ["\ufeff"];
  let after = "";
  do {
    const part = await ask(`/ui/logbook/table?${new URLSearchParams({ after })}`);
    parts.push(part.lines);
    after = part.after;
  } while (after);
  download(new Blob(parts, { type: "text/csv" }), name);
}

/** @param {HTMLButtonElement} button */
async function press(button) {
  const { sure, file, delete: key } = button.dataset;
  if (file) return exportTable(file);
  if (!sure || !(await isMeant(sure, button.title || button.innerText))) return;
  if (key) await ask(`/ui/logbook/games/${key}/delete`, {});
  else while (!(await ask("/ui/logbook/delete", {})).done) button.lastChild?.replaceWith(t("Deleting …"));
  host.reload();
}

const dates = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });
for (const time of document.querySelectorAll("time")) time.textContent = dates.format(new Date(time.dateTime));

for (const button of document.querySelectorAll("button")) {
  if (!button.form) button.addEventListener("click", () => reporting(button, () => press(button)));
}

if ("catchingUp" in progress.dataset) void reporting(progress, catchUp);
else void fillPars();
