/** Opening a record: a table's, one from the logbook, a file, or the one that this tab showed before a reload. */

import { find } from "../dom.js";
import { ask, messageOf, request } from "../http.js";
import "../language.js";
import { Viewer } from "./viewer.js";

const query = new URLSearchParams(location.search);
/** Where the host keeps records, by the part of the page's address that names one. */
const PLACES = { table: "/ui/tables", logbook: "/ui/logbook/games" };
const stored = /** @type {const} */ (["table", "logbook"]).find((name) => query.get(name));
const opener = find(".opener");
const notice = find(".notice", HTMLElement, opener);

/** @param {() => Promise<Blob>} source */
async function open(source) {
  try {
    const here = `/records?${new URLSearchParams(stored ? { [stored]: query.get(stored) ?? "" } : { kept: "1" })}`;
    /** @type {import("../types.js").OpenedRecord} */
    const opened = await ask(`/ui/records/open?${new URLSearchParams({ here })}`, await source());
    if (!stored) keep(opened.record);
    find(".masthead").remove();
    document.body.className = "fills-screen viewing";
    find("main").innerHTML = opened.stage;
    await new Viewer(opened).start(query.has("review"));
  } catch (error) {
    notice.textContent = messageOf(error);
    showOpener();
  }
}

function showOpener() {
  document.querySelector(".waiting")?.remove();
  opener.hidden = false;
}

/**
 * The start of a photo or a document is enough for the host to say what it is. The whole may be over its limit.
 * @param {File} file
 */
function openFile(file) {
  const foreign = /^(image|audio|video)\/|pdf|zip|document/.test(file.type);
  return open(async () => (foreign ? file.slice(0, 100_000) : file));
}

/** @param {object} record */
function keep(record) {
  try {
    sessionStorage.setItem("record", JSON.stringify(record));
    history.replaceState(null, "", `?kept=1${query.has("kept") ? location.hash : ""}`);
  } catch {
    // Without storage the record is shown all the same, until a reload.
  }
}

const input = find("input", HTMLInputElement);
input.addEventListener("change", async () => {
  const file = input.files?.[0];
  if (file) await openFile(file);
  input.value = "";
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  event.preventDefault();
  if (file && input.isConnected) void openFile(file);
});

const kept = query.has("kept") && sessionStorage.getItem("record");
if (stored) void open(async () => (await request(`${PLACES[stored]}/${encodeURIComponent(query.get(stored) ?? "")}/record`)).blob());
else if (kept) void open(async () => new Blob([kept]));
else showOpener();
