/** Keeping the start page and the latest tables as they are drawn, so that the next start can show them at once. */

import { tableKeyOf, withDatabase } from "../database.js";

/** @import { Answer, Question } from "../types.js" */

/** A page is drawn again once nothing has happened for so long, so that no move waits for it. */
const QUIET_MS = 2000;
const MOST_SNAPSHOTS = 8;

export class Snapshots {
  #folder;
  #answer;
  #language = "";
  /** @type {Set<string>} */
  #outdated = new Set();
  #timer = 0;

  /**
   * @param {string} folder of the release
   * @param {(question: Question) => Promise<Answer>} answer
   */
  constructor(folder, answer) {
    this.#folder = folder;
    this.#answer = answer;
  }

  /**
   * Answer a question. If the answer is such a page, keep it.
   * @param {Question} question
   */
  async through(question) {
    const { address, language, asPage } = question;
    const key = tableKeyOf(address);
    this.#language = language;
    if (!asPage || !(key || address === "/")) return this.#answer(question);
    // The row is read first. If the table changes meanwhile, the snapshot then counts as outdated.
    const row = key && (await withDatabase(this.#folder, (database) => database.get("texts", key)).catch(() => undefined));
    const answer = await this.#answer(question);
    const html = answer.status === 200 ? new TextDecoder().decode(answer.body) : "";
    this.#outdated.delete(address);
    // Without a snapshot, the next start only takes longer.
    this.#keep(address, { html, folder: this.#folder, language, row }).catch(() => {});
    return answer;
  }

  /**
   * @param {string} address of a page that has changed
   * @param {number} [afterMs] until it is drawn, together with all others that have changed
   */
  renew(address, afterMs = QUIET_MS) {
    this.#outdated.add(address);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(async () => {
      for (const each of [...this.#outdated]) {
        await this.through({ method: "GET", address: each, body: new Uint8Array(), language: this.#language, asPage: true });
      }
    }, afterMs);
  }

  /**
   * @param {string} address
   * @param {import("../database.js").Snapshot} snapshot without HTML if the page is gone
   */
  #keep(address, snapshot) {
    return withDatabase(this.#folder, async (database) => {
      const others = (await database.getAllKeys("snapshots")).filter((each) => each !== address && each !== "/");
      if (others.length >= MOST_SNAPSHOTS) await database.delete("snapshots", others[0]);
      await (snapshot.html ? database.put("snapshots", snapshot, address) : database.delete("snapshots", address));
    });
  }
}
