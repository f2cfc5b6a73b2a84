/** What is read aloud, and when. A text is heard only for as long as it is true of the stage. */

import { isHurrying, pause } from "../stage/pace.js";
import { preferences } from "../stage/preferences.js";

/** @import { Beat } from "../types.js" */
/** @import { Kind, Speech } from "./speech.js" */

/** A beat is a big moment if it has a card, or one of these sounds. */
const BIG_SOUNDS = ["good", "bad", "clash", "win"];
/** The stage waits for a big moment's text, but no longer than a calm voice needs. */
const START_MS = 1000;
const CHARACTER_MS = 85;
/** A number takes about this long to say. Faster steps are counted in silence. */
const NUMBER_MS = 450;

export class Narrator {
  /** What the viewer is asked now. It can be heard again until the game moves on. */
  prompt = "";
  /** Fulfilled when the prompt has been read, or will not be. */
  promptRead = Promise.resolve();
  #speech;
  #isPromptOwed = false;

  /** @param {Speech} speech */
  constructor(speech) {
    this.#speech = speech;
  }

  get isOn() {
    return preferences.speech && Boolean(this.#speech.voice);
  }

  /** @param {string} prompt read after what led to it */
  ask(prompt) {
    this.prompt = prompt;
    this.#isPromptOwed = true;
    this.catchUp();
  }

  /** Read a prompt that came while the page was hidden, or had no voice yet. */
  catchUp() {
    if (!this.#isPromptOwed || !this.#maySpeak()) return;
    this.#isPromptOwed = false;
    this.#speech.stop("prompt");
    this.promptRead = this.#say(this.prompt, "prompt");
  }

  repeat() {
    this.stop();
    this.ask(this.prompt);
  }

  /** @param {string} text an answer to the viewer, such as a hint. It cuts in. */
  remark(text) {
    this.stop();
    void this.#say(text, "remark");
  }

  /** @param {string} text news from outside the game, such as of a lost connection. It waits for its turn. */
  notice(text) {
    this.#speech.stop("notice");
    void this.#say(text, "notice");
  }

  /**
   * Read a beat if it is a big moment.
   * @param {Beat} beat
   * @returns {Promise<void>} fulfilled when the stage may go on. At the faster speeds, that is at once.
   */
  async tell({ text, picture, sound }) {
    const isBig = picture || BIG_SOUNDS.includes(sound ?? "");
    if (!text || !isBig || isHurrying() || !this.#maySpeak()) return;
    this.#speech.stop("moment", "prompt", "remark");
    const said = this.#say(text, "moment");
    const isWorthWaiting = preferences.slowness >= 1 && this.#speech.hasStarted && this.#speech.reportsEnds;
    if (isWorthWaiting) await Promise.race([said, pause(START_MS + text.length * CHARACTER_MS)]);
  }

  /**
   * @param {number} step
   * @param {number} ms until the next one
   */
  count(step, ms) {
    if (ms < NUMBER_MS) return;
    // A number that waited for the one before would be heard at the wrong field.
    this.#speech.stop("count");
    void this.#say(String(step), "count");
  }

  /** The game moves on, so its prompt is over. A big moment may end its sentence. */
  moveOn() {
    this.#forgetPrompt();
    if (isHurrying()) this.stop();
    else this.#speech.stop("prompt", "remark");
  }

  /** The viewer has moved, or a move is taken back: nothing that was being said still holds. */
  reset() {
    this.#forgetPrompt();
    this.stop();
  }

  stop() {
    this.#speech.stop();
  }

  #forgetPrompt() {
    this.prompt = "";
    this.#isPromptOwed = false;
  }

  #maySpeak() {
    return !document.hidden && this.isOn;
  }

  /**
   * @param {string} text
   * @param {Kind} kind
   */
  async #say(text, kind) {
    if (text && this.#maySpeak()) await this.#speech.say(text, kind);
  }
}
