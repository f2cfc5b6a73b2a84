/** The analysis board: any side's moves and any roll can be tried from the viewer's place, and taken back. */

import { find, html } from "../dom.js";
import { ask, messageOf } from "../http.js";
import { Picker } from "../stage/picker.js";
import { askForDice } from "../table/own-dice.js";
import { t } from "../words.js";
import { AnalysisPanel, button } from "./analysis-panel.js";
import { Outlooks } from "./outlooks.js";
import { excerpt } from "./steps.js";
import { Position } from "./variations.js";

/** @import { Stage } from "../stage/stage.js" */
/** @import { Offer, OpenedRecord, Step, Suggestion, Tried } from "../types.js" */

const MOVE_PATIENCE_MS = 10_000;
const COACH_PATIENCE_MS = 45_000;
/** Moves are not acted out here, so that one can step through them quickly. */
export const GLIDE_MS = 220;

export class Analysis {
  #stage;
  #opened;
  #goTo;
  #panel;
  #picker;
  #outlooks;
  #coached = "coached" in find(".analysis").dataset;
  /** @type {Map<number, Position>} The game's own positions, by their place in the record. */
  #roots = new Map();
  /** @type {Step[]} The game's latest steps before the line. */
  #steps = [];
  /** @type {Position | null} */
  #shown = null;
  /** Counts what the viewer has asked for. An answer to anything but the latest is dropped. */
  #asked = 0;
  /** The best move that a finger has previewed. */
  #previewed = "";

  /**
   * @param {Stage} stage
   * @param {OpenedRecord} opened
   * @param {(ply: number) => void} goTo has the viewer show a place in the record
   */
  constructor(stage, opened, goTo) {
    this.#stage = stage;
    this.#opened = opened;
    this.#goTo = goTo;
    this.#panel = new AnalysisPanel(stage);
    this.#picker = new Picker(stage, ({ action }) => this.#make(action));
    this.#outlooks = new Outlooks(
      (position, deep) => ask("/ui/records/outlook", { ...this.#question(position), deep }, COACH_PATIENCE_MS),
      async (position, problem) => {
        // A button must not turn into another move while it is being pressed.
        const asked = this.#asked;
        await this.#panel.released;
        if (asked === this.#asked) this.#showOutlook(position, problem);
      },
    );
  }

  /**
   * Begin at a place in the record, which the stage shows already.
   * @param {number} ply
   * @param {Step[]} steps the latest that lead there
   */
  begin(ply, steps) {
    const root = this.#roots.get(ply) ?? new Position(ply);
    this.#roots.set(ply, root);
    this.#steps = steps;
    root.next = null;
    void this.#visit(root);
  }

  /** Give the stage back to the viewer. */
  end() {
    this.#withdraw();
    this.#shown = null;
    this.#stage.element.classList.remove("off-game");
    delete this.#stage.element.dataset.state;
  }

  /**
   * Step along the line. Returns whether it goes on that way.
   * @param {number} by 1 or -1
   */
  step(by) {
    const next = by > 0 ? this.#shown?.next : this.#shown?.origin?.parent;
    if (next) void this.#visit(next);
    return Boolean(next || this.#shown?.origin);
  }

  /** @param {number} rank counted from 1 */
  playBest(rank) {
    const suggestion = this.#picker.isOpen && this.#shown?.outlook?.best[rank - 1];
    if (suggestion) void this.#make(suggestion.action);
  }

  /** @param {Position} position */
  #question({ ply, moves }) {
    const actions = moves.map(({ action }) => action);
    const table = new URLSearchParams(location.search).get("table");
    return { ...excerpt(this.#opened, ply, ply, actions), table, first: this.#opened.record.start ?? null };
  }

  /** Close all that can be chosen. Returns a function that tells whether nothing else has been asked for since. */
  #withdraw() {
    const asked = ++this.#asked;
    this.#previewed = "";
    this.#stage.element.dataset.state = "busy";
    this.#picker.close();
    this.#panel.showInPlaceOfBest();
    void this.#outlooks.want(null);
    return () => asked === this.#asked;
  }

  /** @param {string | number[]} move an action, or the faces of a roll */
  async #make(move) {
    const from = this.#shown;
    if (!from) return;
    const isLatest = this.#withdraw();
    const inTheGame = (/** @type {unknown} */ action) => !from.origin && action === this.#opened.record.actions[from.ply];
    if (inTheGame(move)) return this.#goTo(from.ply + 1);
    let to = from.children.get(String(move));
    try {
      /** @type {Tried | undefined} */
      const tried = to ? undefined : await ask("/ui/records/try", { ...this.#question(from), move }, MOVE_PATIENCE_MS);
      if (!isLatest()) return;
      if (tried && inTheGame(tried.action)) return this.#goTo(from.ply + 1);
      if (tried?.action && tried.step) to = Object.assign(from.child(tried.action, tried.step), { offer: tried.offer });
    } catch (error) {
      if (isLatest()) await this.#visit(from, messageOf(error));
      return;
    }
    if (to) await this.#visit((from.next = to));
  }

  /**
   * @param {Position} position
   * @param {string} [problem] what has just gone wrong
   */
  async #visit(position, problem = "") {
    const stage = this.#stage;
    const isLatest = this.#withdraw();
    const tried = position.moves.map(({ step }) => step);
    const steps = [...this.#steps, ...tried];
    const frame = steps.at(-1)?.frame ?? this.#opened.frame;
    const isOneOn = Boolean(this.#shown && position.origin?.parent === this.#shown);
    const isDrawn = !this.#shown;
    this.#shown = position;
    stage.showError(problem);
    if (!isOneOn && !isDrawn) stage.clear();
    if (!isDrawn) for (const step of isOneOn ? steps.slice(-1) : steps) stage.recall(step);
    if (isOneOn) stage.announce(steps[steps.length - 1].beats.map(({ text }) => text).join(" "));
    this.#panel.showLine(position, (each) => this.#visit(each));
    this.#panel.showChances(position.outlook);
    await stage.parts.glide(frame.scene, GLIDE_MS);
    if (!isLatest()) return;
    stage.show(frame);
    try {
      if (position.offer === undefined) position.offer = (await ask("/ui/records/try", this.#question(position), MOVE_PATIENCE_MS)).offer;
    } catch (error) {
      if (!isLatest()) return;
      stage.showError(messageOf(error));
      return this.#panel.showInPlaceOfBest(button({}, () => this.#visit(position), t("Try again")));
    }
    if (!isLatest()) return;
    const { offer } = position;
    if (offer) stage.prompt(offer.prompt);
    if (offer) stage.ask(offer.prompt);
    if (offer?.dice) this.#offerDice(position, offer);
    else if (offer) this.#picker.open(offer.choices, frame.scene, stage.latest);
    stage.element.dataset.state = offer ? "deciding" : "over";
    if (!this.#coached) return;
    this.#showOutlook(position, "");
    void this.#outlooks.want(position);
  }

  /**
   * @param {Position} position
   * @param {Offer} offer
   */
  #offerDice(position, offer) {
    const played = !position.origin && this.#opened.record.actions[position.ply];
    askForDice(this.#stage, offer, (faces) => this.#make(faces));
    this.#stage.caption(t("Pick what the dice show, or roll them."));
    this.#panel.showInPlaceOfBest(
      button({ "data-roll": true }, () => this.#make(randomRoll(offer)), t("Roll the dice")),
      ...(played ? [button({}, () => this.#make(played), t("As in the game"))] : []),
    );
  }

  /**
   * @param {Position} position
   * @param {string} problem
   */
  #showOutlook({ outlook, offer }, problem) {
    this.#panel.showChances(outlook);
    if (!offer || offer.dice) return;
    const legal = offer.choices.filter(({ refused }) => !refused);
    if (legal.length === 1) return this.#panel.showInPlaceOfBest(html("p", {}, t("There is only one move.")));
    if (!outlook) return this.#panel.showInPlaceOfBest(html("p", {}, problem || t("The coach is thinking …")));
    const best = outlook.best.flatMap((suggestion) => {
      const choice = offer.choices.find(({ action }) => action === suggestion.action);
      return choice ? [{ ...suggestion, choice }] : [];
    });
    this.#panel.showBest(best, (suggestion, byFinger) => this.#pick(suggestion, byFinger));
  }

  /**
   * As on the board, a finger previews a move with one tap, and makes it with a second.
   * @param {Suggestion} suggestion
   * @param {boolean} byFinger
   */
  #pick({ action, reason }, byFinger) {
    if (!byFinger || this.#previewed === action) return void this.#make(action);
    this.#previewed = action;
    this.#picker.suggest(action, reason);
    this.#stage.announce(reason);
  }
}

/**
 * @param {Offer} offer
 * @returns {number[]} faces that need not be thrown again
 */
function randomRoll(offer) {
  const faces = Array.from({ length: offer.dice }, () => 1 + Math.floor(6 * Math.random()));
  return offer.void_rolls[String(faces)] ? randomRoll(offer) : faces;
}
