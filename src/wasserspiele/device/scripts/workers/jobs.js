/** The second worker, in which bots, the coach and the typesetter work. It has the games' engines. */

import { expose } from "comlink";
import { dropImportedFiles, startPython } from "./interpreter.js";
import { startTypesetter } from "./typesetter.js";

/** @import { Release } from "../types.js" */

/** @type {(job: Uint8Array) => Uint8Array} */
let answer;
/** @type {((file: Blob) => Promise<void>) | null} Null once that is done. */
let supplyTypesetter;

const START = `
from pyodide.ffi import to_js
from wasserspiele.device import jobs
lambda job: to_js(jobs.answer(job.to_bytes()))`;
const SUPPLY_TYPESETTER = `
from wasserspiele.device.typesetter import BrowserTypesetter
from wasserspiele.kit.typesetter import supply
lambda typst: supply(BrowserTypesetter(typst))`;

const worker = {
  /** @param {Release} release */
  async start(release) {
    const archives = [`${release.runtime}/libraries.bin`, `${release.folder}/app.bin`, `${release.folder}/engines.bin`];
    const python = await startPython(release, archives, () => {});
    const answerInPython = python.runPython(START);
    const modules = python.pyimport("sys").modules;
    answer = (job) => {
      const before = modules.length;
      const answered = answerInPython(job);
      if (modules.length > before) dropImportedFiles(python);
      return answered;
    };
    supplyTypesetter = async (file) => {
      python.runPython(SUPPLY_TYPESETTER)(await startTypesetter(release, file));
      supplyTypesetter = null;
    };
  },

  /**
   * @param {Uint8Array} job
   * @param {Blob} [typesetter] its file, if the job makes a PDF
   */
  async run(job, typesetter) {
    if (typesetter) await supplyTypesetter?.(typesetter);
    return answer(job);
  },
};

/** @typedef {typeof worker} JobsWorker */

expose(worker);
