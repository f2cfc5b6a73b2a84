/** The shell's side of the worker that answers the pages. A worker that has crashed is replaced. */

import { proxy, wrap } from "comlink";
import { language } from "./language.js";
import { say, showProgress } from "./notices.js";

/** @import { Remote } from "comlink" */
/** @import { Answer, Question, Release } from "../types.js" */
/** @import { PagesWorker, Tab } from "../workers/pages.js" */
/** @import { Jobs } from "./jobs.js" */

/** @typedef {{remote: Remote<PagesWorker>, crash: Promise<null>}} Running */

export class Python {
  isReady = false;
  #release;
  #jobs;
  #failed;
  /** @type {Promise<Running> | null} */
  #running = null;
  /** @type {{address: string, hear: (news: string | undefined) => void} | null} */
  #listener = null;

  /**
   * @param {Release} release
   * @param {Jobs} jobs
   * @param {(error: unknown) => Promise<void>} failed called if Python does not start. It is tried again afterwards.
   */
  constructor(release, jobs, failed) {
    this.#release = release;
    this.#jobs = jobs;
    this.#failed = failed;
  }

  started() {
    return (this.#running ??= this.#start());
  }

  /**
   * A command is safe to send twice, so a question that a crash has swallowed is asked once more.
   * @param {Omit<Question, "language">} question
   * @returns {Promise<Answer>}
   */
  async ask(question) {
    const attempt = async () => {
      const { remote, crash } = await this.started();
      return Promise.race([remote.ask({ ...question, language: language() }), crash]);
    };
    const answer = (await attempt()) ?? (await attempt());
    if (!answer) throw new Error("Python has crashed twice.");
    return answer;
  }

  /**
   * @param {string} address
   * @param {(news: string | undefined) => void} hear
   */
  listen(address, hear) {
    const listener = (this.#listener = { address, hear });
    this.#tellWhoListens();
    return () => this.#listener === listener && this.stopListening();
  }

  stopListening() {
    this.#listener = null;
    this.#tellWhoListens();
  }

  leave() {
    if (this.isReady) void this.started().then(({ remote }) => remote.leave());
  }

  #tellWhoListens() {
    if (this.isReady) void this.started().then(({ remote }) => remote.listen(this.#listener?.address ?? "", language()));
  }

  /** @returns {Promise<Running>} */
  async #start() {
    say("loading");
    const worker = new Worker(`${this.#release.folder}/pages.js`, { type: "module", name: "pages" });
    /** @type {Remote<PagesWorker>} */
    const remote = wrap(worker);
    let crashed = () => {};
    /** @type {Promise<null>} */
    const crash = new Promise((resolve) => {
      crashed = () => {
        worker.terminate();
        this.isReady = false;
        this.#running = this.#start();
        resolve(null);
      };
    });
    /** @type {Tab} */
    const tab = {
      progress: showProgress,
      stored: (trouble) => ["full", "refused", "newer"].forEach((each) => say(`storage-${each}`, each === trouble)),
      tellPage: (news) => this.#listener?.hear(news),
      runJob: (job, kind, deadline) => this.#jobs.run(job, kind, deadline),
      crashed: () => void (this.isReady && crashed()),
    };
    try {
      await Promise.race([remote.start(this.#release, proxy(tab)), new Promise((_, reject) => (worker.onerror = reject))]);
    } catch (error) {
      worker.terminate();
      say("loading", false);
      await this.#failed(error);
      return this.#start();
    }
    this.isReady = true;
    endWhileLeft(worker, crashed, crash);
    say("loading", false);
    this.#tellWhoListens();
    return { remote, crash };
  }
}

/**
 * A browser may freeze a page that is left, to keep it for its back button. WebKit then freezes the worker in the middle
 * of a write, which holds up the writes of every other tab and of the next visit. So the worker ends with the page.
 * @param {Worker} worker
 * @param {() => void} replace called if the page comes back
 * @param {Promise<unknown>} replaced
 */
function endWhileLeft(worker, replace, replaced) {
  const end = () => {
    worker.terminate();
    addEventListener("pageshow", replace, { once: true });
  };
  addEventListener("pagehide", end, { once: true });
  void replaced.then(() => removeEventListener("pagehide", end));
}
