/** Asks the coach about the position in view: first for a glance, and then for a deeper search if it is still in view. */

import { Failure, messageOf } from "../http.js";

/** @import { Outlook } from "../types.js" */
/** @import { Position } from "./variations.js" */

/** Somebody who steps on faster than this costs no deep search. */
const LINGER_MS = 400;
const RETRY_MS = 3000;

export class Outlooks {
  #ask;
  #told;
  #wait;
  /** @type {Position | null} */
  #wanted = null;
  /** Only one question is under way at a time, so that none waits behind others that no longer matter. */
  #asking = false;

  /**
   * @param {(position: Position, deep: boolean) => Promise<Outlook>} ask
   * @param {(position: Position, problem: string) => void} told called only for the position that is wanted
   * @param {(ms: number) => Promise<unknown>} [wait]
   */
  constructor(ask, told, wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms))) {
    this.#ask = ask;
    this.#told = told;
    this.#wait = wait;
  }

  /** @param {Position | null} position */
  async want(position) {
    this.#wanted = position;
    if (!position || position.rated) return;
    if (position.outlook) await this.#wait(LINGER_MS);
    if (this.#asking || position !== this.#wanted || position.rated) return;
    const again = await this.#improve(position);
    if (again || position !== this.#wanted) await this.want(this.#wanted);
  }

  /**
   * @param {Position} position
   * @returns {Promise<boolean>} whether it is worth asking again
   */
  async #improve(position) {
    const deep = Boolean(position.outlook);
    this.#asking = true;
    try {
      position.outlook = await this.#ask(position, deep);
      position.rated = deep || position.outlook.best.length < 2;
      if (position === this.#wanted) this.#told(position, "");
      return true;
    } catch (error) {
      if (position !== this.#wanted) return false;
      this.#told(position, messageOf(error));
      const passing = error instanceof Failure && (error.unanswered || error.status === 503);
      if (passing) await this.#wait(RETRY_MS);
      return passing;
    } finally {
      this.#asking = false;
    }
  }
}
