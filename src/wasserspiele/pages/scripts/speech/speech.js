/** Says one text at a time with a voice of the device. The browser's own queue is never used, so no backlog can grow. */

import { pronounced } from "./pronounce.js";
import { bestVoice } from "./voices.js";

/**
 * At most one text of each kind waits for its turn.
 * @typedef {"moment" | "prompt" | "remark" | "notice" | "count"} Kind
 * @typedef {{text: string, kind: Kind, done: () => void}} Line
 * @typedef {Pick<typeof globalThis, "speechSynthesis" | "SpeechSynthesisUtterance">} Device
 */

/** Some browsers drop a text that comes right after a cancelled one. */
const AFTER_CANCEL_MS = 70;
/** Some never report a text's end. No voice takes longer than this to start, and to say a character. */
const LONGEST_START_MS = 2500;
const LONGEST_CHARACTER_MS = 110;
/** iOS does not report that it refuses to speak. A first text that has not begun after this long counts as refused. */
const REFUSAL_MS = 1500;
/** These errors are the voice's own, such as of one that is listed but not installed. */
const VOICE_ERRORS = ["voice-unavailable", "language-unavailable", "synthesis-unavailable", "synthesis-failed", "network"];

export class Speech {
  /** Whether anything has been heard. */
  hasStarted = false;
  /** Whether the viewer has tapped, so that `unlock` has been called. */
  isUnlocked = false;
  /** Before the viewer's first tap, a browser may refuse to speak. */
  isRefused = false;
  /** False once a text has not ended, and until another does. */
  reportsEnds = true;
  #device;
  #language;
  #changed;
  /** @type {Line[]} */
  #waiting = [];
  /** @type {{line: Line, utterance: SpeechSynthesisUtterance} | null} An utterance that nothing holds may lose its events. */
  #current = null;
  /** @type {number | undefined} Runs while a text is said, and for a moment after one is cancelled. */
  #timer;
  /** @type {Set<string>} */
  #failedVoices = new Set();

  /**
   * @param {Device} device the window that speaks
   * @param {string} language
   * @param {() => void} changed called when speaking has proved possible or impossible
   */
  constructor(device, language, changed) {
    this.#device = device;
    this.#language = language;
    this.#changed = changed;
  }

  /** Voices come and go, so each text gets the best one of its moment. */
  get voice() {
    const voices = this.#device.speechSynthesis?.getVoices() ?? [];
    const working = voices.filter(({ voiceURI }) => !this.#failedVoices.has(voiceURI));
    return bestVoice(working, this.#language, navigator.languages);
  }

  /**
   * Say a text after the current one. It takes the place of a waiting text of its kind.
   * @param {string} text
   * @param {Kind} kind
   * @returns {Promise<void>} fulfilled when the text is over, or has been dropped
   */
  say(text, kind) {
    return new Promise((done) => {
      this.#drop((line) => line.kind === kind);
      this.#waiting.push({ text: pronounced(text, this.#language), kind, done });
      this.#next();
    });
  }

  /** @param {Kind[]} kinds those to drop and to cut off; without any, all */
  stop(...kinds) {
    const isStale = (/** @type {Line} */ { kind }) => !kinds.length || kinds.includes(kind);
    this.#drop(isStale);
    if (this.#current && isStale(this.#current.line)) this.#cancel();
  }

  /** iOS lets a page speak only once it has done so in direct answer to a tap. Saying nothing is enough. */
  unlock() {
    const { voice } = this;
    if (voice) this.#device.speechSynthesis.speak(this.#utterance("", voice));
    this.isUnlocked = true;
    this.isRefused = false;
    this.#changed();
  }

  /**
   * @param {string} text
   * @param {SpeechSynthesisVoice} voice without one, the browser might choose a remote voice
   */
  #utterance(text, voice) {
    return Object.assign(new this.#device.SpeechSynthesisUtterance(text), { voice, lang: voice.lang.replaceAll("_", "-") });
  }

  /** @param {(line: Line) => boolean} isStale */
  #drop(isStale) {
    for (const line of this.#waiting.filter(isStale)) line.done();
    this.#waiting = this.#waiting.filter((line) => !isStale(line));
  }

  #next() {
    if (this.#timer !== undefined || !this.#waiting.length) return;
    const { voice } = this;
    if (!voice) {
      this.#drop(() => true);
      return this.#changed();
    }
    const [line] = this.#waiting.splice(0, 1);
    const utterance = this.#utterance(line.text, voice);
    const isCurrent = () => this.#current?.utterance === utterance;
    this.#current = { line, utterance };
    this.#timer = setTimeout(() => this.#giveUp(), LONGEST_START_MS + line.text.length * LONGEST_CHARACTER_MS);
    utterance.onstart = () => isCurrent() && this.#started();
    utterance.onend = () => isCurrent() && this.#ended();
    utterance.onerror = ({ error }) => isCurrent() && this.#failed(error, line, voice);
    if (!this.hasStarted) setTimeout(() => isCurrent() && this.#noticeRefusal(), REFUSAL_MS);
    this.#device.speechSynthesis.speak(utterance);
  }

  #noticeRefusal() {
    if (this.hasStarted || this.isUnlocked) return;
    this.isRefused = true;
    this.#changed();
  }

  #started() {
    if (this.hasStarted && !this.isRefused) return;
    this.hasStarted = true;
    this.isRefused = false;
    this.#changed();
  }

  #ended() {
    this.reportsEnds = true;
    this.#release();
    this.#next();
  }

  /**
   * @param {string} error
   * @param {Line} line
   * @param {SpeechSynthesisVoice} voice
   */
  #failed(error, line, voice) {
    if (VOICE_ERRORS.includes(error)) {
      this.#failedVoices.add(voice.voiceURI);
      this.#waiting.unshift(line);
    } else {
      this.isRefused = error === "not-allowed";
      this.#drop(() => true);
    }
    this.#release();
    this.#next();
    this.#changed();
  }

  #giveUp() {
    this.reportsEnds = false;
    this.#cancel();
  }

  #cancel() {
    this.#release();
    this.#device.speechSynthesis.cancel();
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#next();
    }, AFTER_CANCEL_MS);
  }

  #release() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#current?.line.done();
    this.#current = null;
  }
}
