/** The worker that answers the pages and keeps the tables. It outlives every change of page. */

import { expose, transfer } from "comlink";
import { dropImportedFiles, startPython } from "./interpreter.js";
import { Snapshots } from "./snapshots.js";
import { Storage } from "./storage.js";

/** @import { Answer, Question, Release, StorageTrouble } from "../types.js" */

/**
 * @typedef {object} Tab What the shell does for this worker.
 * @property {(share: number) => void} progress
 * @property {(trouble: StorageTrouble) => void} stored
 * @property {(news: string | undefined) => void} tellPage
 * @property {(job: Uint8Array, kind: string, deadline: number) => Promise<Uint8Array>} runJob
 * @property {() => void} crashed
 */

/**
 * @typedef {Pick<Tab, "tellPage" | "runJob"> & {storage: Storage, tellTabs(table: string): void}} Browser
 * What `device/bridge.py` gets.
 */

const START = `
import gc
gc.disable()
from wasserspiele.device import prepared
prepared.use()
from wasserspiele.device.bridge import Bridge
Bridge`;

/** @type {any} */
let bridge;
/** @type {Snapshots} */
let snapshots;
let stopListening = () => {};

/**
 * @param {Question} question
 * @returns {Promise<Answer>}
 */
async function answer({ method, address, body, language, asPage }) {
  const answering = bridge.answer(method, address, body, language, asPage);
  const [status, headers, content] = await answering;
  return { status, headers, body: content };
}

const worker = {
  /**
   * @param {Release} release
   * @param {Tab} tab
   */
  async start(release, tab) {
    const archives = [`${release.runtime}/libraries.bin`, `${release.folder}/app.bin`];
    const python = await startPython(release, archives, (share) => tab.progress(share));
    // Pyodide has no public word for an error from which it cannot recover.
    Object.assign(/** @type {any} */ (python)._api, { on_fatal: () => tab.crashed() });
    const tabs = new BroadcastChannel(`wasserspiele ${new URL(".", release.folder)}`);
    snapshots = new Snapshots(release.folder, answer);
    /** @type {Browser} */
    const browser = {
      storage: new Storage(release.folder, (trouble) => tab.stored(trouble)),
      tellPage: (news) => void tab.tellPage(news),
      runJob: (job, kind, deadline) => tab.runJob(job, kind, deadline),
      tellTabs(table) {
        tabs.postMessage(table);
        snapshots.renew(`/tables/${table}`);
      },
    };
    bridge = python.runPython(START)(browser, new URL(release.folder).pathname, release.server, new URL(".", release.folder).href);
    dropImportedFiles(python);
    tabs.onmessage = ({ data }) => bridge.changed_elsewhere(data);
  },

  /** @param {Question} question */
  async ask(question) {
    const answered = await snapshots.through(question);
    return transfer(answered, [answered.body.buffer]);
  },

  /**
   * Have the news of a table told, in place of any other. Without an address, of none.
   * @param {string} address
   * @param {string} language
   */
  listen(address, language) {
    stopListening();
    stopListening = address ? bridge.listen(address, language) : () => {};
  },

  /** Draw the start page for the next start, since this one may be about to end. */
  leave: () => snapshots.renew("/", 0),
};

/** @typedef {typeof worker} PagesWorker */

expose(worker);
