/** The shell: the one page of the app. It keeps Python running, and shows the pages in a frame. */

import { recall, remember } from "../../../pages/scripts/storage.js";
import { tableKeyOf, withDatabase } from "../database.js";
import { Jobs } from "./jobs.js";
import { showLanguage } from "./language.js";
import { Navigation } from "./navigation.js";
import { say } from "./notices.js";
import { Python } from "./python.js";
import { Releases } from "./releases.js";

/** @import { Release } from "../types.js" */

const LAST_TABLE = `wasserspiele.table ${location.pathname}`;
const isInstalled = matchMedia("(display-mode: standalone)").matches;

/** @type {Release} */
const built = JSON.parse(document.documentElement.dataset.release ?? "");
const release = { ...built, folder: new URL(built.folder, location.href).href, runtime: new URL(built.runtime, location.href).href };
const jobs = new Jobs(release);
const python = new Python(release, jobs, failed);
const navigation = new Navigation(release, python, arrived);
const releases = new Releases(isFree);

/** A tab is between games on the start page, and also while it is out of sight and not at a table. */
function isFree() {
  const { address, isStartingGame } = navigation;
  return address === "/" ? !isStartingGame : document.hidden && !address.startsWith("/tables/");
}

/**
 * @param {string} address
 * @param {Promise<void>} shown
 */
function arrived(address, shown) {
  const atTable = Boolean(tableKeyOf(address));
  jobs.turnPage();
  remember(LAST_TABLE, atTable ? address : null);
  if (atTable) void python.started().then(prepareForPlay);
  releases.tellUse();
  if (address === "/" && python.isReady) void shown.then(() => releases.look());
}

async function prepareForPlay() {
  jobs.prepare();
  await navigator.storage?.persist?.().catch(() => false);
  await tellPersistence();
}

async function tellPersistence() {
  say("not-persistent", !(await navigator.storage?.persisted?.().catch(() => false)));
}

/** @param {unknown} error why Python did not start. It is started again when this has ended. */
async function failed(error) {
  console.error(error);
  const isUnfit = error instanceof Error && /CompileError|SyntaxError|LinkError|RangeError/.test(`${error.name} ${error.message}`);
  const condition = isUnfit ? "too-old" : "not-loaded";
  say(condition);
  // This release's files may be gone from its host, which then has a newer one.
  void releases.look().then(() => releases.takeNewNow());
  await new Promise((resolve) => {
    addEventListener("online", resolve, { once: true });
    for (const button of document.querySelectorAll("[data-again]")) button.addEventListener("click", resolve, { once: true });
  });
  if (!navigator.serviceWorker?.controller && (await isOutdated())) location.reload();
  say(condition, false);
}

/** Whether the host has another release by now. */
async function isOutdated() {
  const index = await fetch(".", { cache: "reload" }).catch(() => null);
  return Boolean(index?.ok && !(await index.text()).includes(built.folder));
}

/** A phone ends an app that is out of sight. It then comes back to its game. */
function returnToTable() {
  const last = recall(LAST_TABLE);
  if (!isInstalled || location.hash || !last) return;
  history.pushState(null, "", `#${last}`);
}

showLanguage();
say("no-page");
// Only Safari on iOS has `standalone`. It deletes the data of a site that is not on the home screen.
say("ios-browser", "standalone" in navigator && navigator.maxTouchPoints > 0 && !isInstalled);
withDatabase(release.folder, async () => {}).catch((error) => say(error?.name === "VersionError" ? "storage-newer" : "storage-refused"));
document.addEventListener("visibilitychange", () => {
  if (document.hidden) python.leave();
  void (document.hidden || !python.isReady ? releases.takeNew() : releases.look());
});
void tellPersistence();
returnToTable();
// On a first visit the start page comes first, so that Python's download does not slow it down.
const firstPage = navigation.followAddressBar();
if (!navigator.serviceWorker?.controller) await firstPage;
await python.started();
await firstPage;
void releases.look();
