/** The second worker, in which bots, the coach and the typesetter work. It has the games' engines. */

import { expose } from "comlink";
import { startPython } from "./interpreter.js";

/** @import { Release } from "../types.js" */

/** @type {(job: Uint8Array) => Uint8Array} */
let answer;

const START = `
from pyodide.ffi import to_js
from wasserspiele.device import jobs, prepared
prepared.use_compiled_templates()
lambda job: to_js(jobs.answer(job.to_bytes()))`;

const worker = {
  /** @param {Release} release */
  async start(release) {
    const archives = [`${release.runtime}/libraries.zip`, `${release.folder}/app.zip`, `${release.folder}/engines.zip`];
    answer = (await startPython(release, archives, () => {})).runPython(START);
  },

  /**
   * @param {Uint8Array} job
   * @param {string} _kind
   */
  run: async (job, _kind) => answer(job),
};

/** @typedef {typeof worker} JobsWorker */

expose(worker);
