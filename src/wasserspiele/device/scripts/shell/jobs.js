/** The line of jobs for the second worker. It is started for the first job, and ended if one hangs. */

import { wrap } from "comlink";
import { typesetterFile } from "./typesetter.js";

/** @import { Remote } from "comlink" */
/** @import { Release } from "../types.js" */
/** @import { JobsWorker } from "../workers/jobs.js" */

/** A job of a page that was left may hold up another for so many seconds. */
const GRACE_SECONDS = 3;
/** Typst holds on to about 20 MB for each PDF. Only the end of its worker frees them. */
const MOST_PDFS = 4;

export class Jobs {
  #release;
  /** @type {{worker: Worker, ready: Promise<Remote<JobsWorker>>} | null} */
  #started = null;
  /** @type {Promise<unknown>} */
  #line = Promise.resolve();
  #length = 0;
  #page = 0;
  /** How many the present worker was asked for. */
  #pdfs = 0;
  /** @type {Promise<Blob> | null} */
  #fetching = null;

  /** @param {Release} release */
  constructor(release) {
    this.#release = release;
  }

  /** Start the worker now, since a job is likely to come. */
  prepare() {
    this.#ready().catch(() => this.#end());
  }

  /** The coach's jobs so far are of no use to the next page. */
  turnPage() {
    this.#page++;
    if (this.#pdfs) this.#line = this.#line.then(() => this.#pdfs && this.#end());
  }

  /**
   * @param {Uint8Array} job
   * @param {string} kind
   * @param {number} deadline in seconds
   * @returns {Promise<Uint8Array>}
   */
  async run(job, kind, deadline) {
    const page = this.#page;
    const isLeft = () => kind !== "bot" && page !== this.#page;
    // The download may take minutes. It has no deadline, and holds up no other job.
    const typesetter = kind === "kits" ? await this.#typesetter() : undefined;
    this.#length++;
    const done = this.#line.then(() => (isLeft() ? Promise.reject(new Error("left")) : this.#work(job, typesetter, deadline, isLeft)));
    this.#line = done.catch(() => {}).then(() => this.#length--);
    return done;
  }

  /**
   * @param {Uint8Array} job
   * @param {Blob | undefined} typesetter its file, if the job makes a PDF
   * @param {number} deadline
   * @param {() => boolean} isLeft
   */
  async #work(job, typesetter, deadline, isLeft) {
    let timer = 0;
    if (this.#pdfs >= MOST_PDFS) this.#end();
    if (typesetter) this.#pdfs++;
    try {
      const remote = await this.#ready();
      /** @type {Promise<never>} Seconds are counted one by one, so that those of a sleeping phone do not count. */
      const overdue = new Promise((_, reject) => {
        let seconds = 0;
        timer = setInterval(() => {
          const isInTheWay = isLeft() && this.#length > 1;
          if (++seconds > (isInTheWay ? GRACE_SECONDS : deadline)) reject(new Error("The job took too long."));
        }, 1000);
      });
      return await Promise.race([remote.run(job, typesetter), overdue]);
    } catch (error) {
      this.#end();
      throw error;
    } finally {
      clearInterval(timer);
    }
  }

  #typesetter() {
    return (this.#fetching ??= typesetterFile(this.#release).finally(() => (this.#fetching = null)));
  }

  #ready() {
    if (!this.#started) {
      const worker = new Worker(`${this.#release.folder}/jobs.js`, { type: "module", name: "jobs" });
      /** @type {Remote<JobsWorker>} */
      const remote = wrap(worker);
      const failed = new Promise((_, reject) => worker.addEventListener("error", reject));
      this.#started = { worker, ready: Promise.race([remote.start(this.#release), failed]).then(() => remote) };
    }
    return this.#started.ready;
  }

  #end() {
    this.#started?.worker.terminate();
    this.#started = null;
    this.#pdfs = 0;
  }
}
