/** The game at a table: steps are acted out in order, and only then may the viewer decide. */

import { html } from "../dom.js";
import { ask, Failure, messageOf } from "../http.js";
import { hurry, pause } from "../stage/pace.js";
import { Picker } from "../stage/picker.js";
import { t } from "../words.js";
import { askForDice } from "./own-dice.js";
import { keepAwake } from "./wake-lock.js";

/** @import { Stage } from "../stage/stage.js" */
/** @import { Command, Hint, Step, Update } from "../types.js" */
/** @import { Connection } from "./connection.js" */

const SKIPPABLE = 5;
/** Bots among themselves play faster than anyone can watch, in one variant for ever. */
const LONGEST_QUEUE = 1500;

export class Play {
  #stage;
  #connection;
  #ended;
  #picker;
  /** @type {Step[]} */
  #queue = [];
  #acting = false;
  #sending = false;
  /** What the controls are for. They stay as they are through news that does not change it. */
  #offered = "";
  #version = 0;
  /** @type {number | null} The seat that was asked last, until another has acted. */
  #decider = null;

  /**
   * @param {Stage} stage
   * @param {Connection} connection
   * @param {(witnessed: boolean) => void} ended
   */
  constructor(stage, connection, ended) {
    this.#stage = stage;
    this.#connection = connection;
    this.#ended = ended;
    this.#picker = new Picker(stage, ({ action }) => this.#send({ verb: "act", action, version: this.#version }));
  }

  get isDeciding() {
    return this.#picker.isOpen;
  }

  /** @param {Update} update */
  take(update) {
    if (!update.acted) {
      this.#queue = [];
      this.#stage.clear();
      for (const step of update.steps) this.#stage.recall(step);
    } else if (update.steps.length) {
      this.#queue.push(...update.steps);
      if (this.#queue.length > LONGEST_QUEUE || update.steps.some((step) => step.takeback)) hurry(true);
      void this.#actOut();
    }
    this.#settle(false);
  }

  async hint() {
    const offered = this.#offered;
    if (!this.#picker.isOpen) return;
    this.#stage.caption(t("The coach is thinking …"));
    try {
      /** @type {Hint} */
      const { action, reason } = await ask(`${this.#connection.path}/hint?version=${this.#version}`, {});
      if (offered !== this.#offered) return;
      this.#picker.suggest(action, reason);
      this.#stage.announce(reason);
    } catch (error) {
      if (offered !== this.#offered) return;
      this.#stage.caption(messageOf(error), "bad");
      this.#stage.announce(messageOf(error));
    }
  }

  /** Take back a roll that is only half entered. Returns whether there was one. */
  dropEntry() {
    if (!this.#stage.controls.querySelector("[data-half]")) return false;
    this.#withdraw();
    this.#settle(false);
    return true;
  }

  stop() {
    keepAwake(false);
    this.#sending = true;
    this.#withdraw();
  }

  async #actOut() {
    if (this.#acting) return;
    this.#acting = true;
    this.#withdraw();
    for (let step; (step = this.#queue.shift()); ) {
      if (this.#queue.length >= SKIPPABLE && !this.#stage.controls.children.length) {
        const skip = html("button", { class: "quiet" }, t("Skip ahead"));
        skip.addEventListener("click", () => hurry(true));
        this.#stage.controls.append(skip);
      }
      if (step.frame && step.frame.seat !== this.#decider) this.#decider = null;
      // Whatever goes wrong with a picture, the game must go on.
      await this.#stage.act(step).catch(reportError);
    }
    hurry(false);
    this.#acting = false;
    this.#settle(true);
  }

  #withdraw() {
    this.#offered = "";
    this.#picker.close();
    this.#stage.element.dataset.state = "busy";
  }

  /** @param {boolean} witnessed whether the steps that led here were acted out */
  #settle(witnessed) {
    const { version, frame, offer, over, shows_turns } = this.#connection.known;
    const key = `${version} ${Boolean(offer)} ${frame.prompt}`;
    if (this.#acting || this.#sending || key === this.#offered) return;
    this.#withdraw();
    this.#offered = key;
    this.#version = version;
    keepAwake(!over);
    this.#stage.show(frame);
    this.#stage.element.dataset.version = String(version);
    if (offer) this.#stage.prompt(offer.prompt);
    if (offer && shows_turns && witnessed && frame.seat !== null && frame.seat !== this.#decider) void this.#stage.showTurnPortrait(frame.seat);
    this.#decider = offer ? frame.seat : null;
    if (offer?.forced) return void this.#force(offer.forced, key);
    if (offer) this.#stage.ask(offer.prompt);
    if (offer?.dice) askForDice(this.#stage, offer, (faces) => this.#send({ verb: "enter_roll", faces, version }));
    else if (offer) this.#picker.open(offer.choices, frame.scene, this.#stage.latest, offer.obvious);
    this.#stage.element.dataset.state = over ? "over" : offer ? "deciding" : "waiting";
    if (over) this.#ended(witnessed);
  }

  /**
   * Show what cannot be chosen, and then play it.
   * @param {string} action
   * @param {string} key
   */
  async #force(action, key) {
    const choice = this.#connection.known.offer?.choices.find((each) => each.action === action);
    if (choice?.move) this.#stage.overlay.plan.append(this.#stage.overlay.route(choice.move.route, "planned"));
    await pause(choice?.move ? 900 : 600);
    if (key === this.#offered) await this.#send({ verb: "act", action, version: this.#version }, 1500);
  }

  /**
   * @param {Command} command
   * @param {number} [rest] how long to wait after a failure, so that a move that plays itself does not spin
   */
  async #send(command, rest = 0) {
    const stage = this.#stage;
    this.#withdraw();
    this.#sending = true;
    stage.showError("");
    try {
      await this.#connection.send(command);
    } catch (error) {
      const overtaken = error instanceof Failure && error.status === 409;
      if (!overtaken) stage.showError(messageOf(error));
      await this.#connection.refresh();
      await new Promise((resolve) => setTimeout(resolve, overtaken ? 0 : rest));
    }
    this.#sending = false;
    this.#settle(true);
  }
}
