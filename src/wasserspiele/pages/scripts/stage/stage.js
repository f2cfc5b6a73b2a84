/**
 * The stage is the part of a page on which a game is played: the board, the seats, the turn panel and the log.
 * It knows no rules. The server sends it frames, which describe a state, and steps, which act out an action.
 */

import { closeOnBackdrop, find, html, picture, present } from "../dom.js";
import { Reading } from "../speech/reading.js";
import { Camera } from "./camera.js";
import { layOut } from "./layout.js";
import { Overlay } from "./overlay.js";
import { cutShort, lasting, motion, pause } from "./pace.js";
import { Parts } from "./parts.js";
import { Pointers } from "./pointers.js";
import { followMenu } from "./preferences.js";
import { sound } from "./sounds.js";

/** @import { Beat, Frame, Step } from "../types.js" */

const LINES_KEPT = 200;
/** How long a counted step takes. A small child needs time to count along. */
const STEP_MS = { usual: 270, children: 620 };

export class Stage {
  element = find(".stage");
  isForChildren = document.body.classList.contains("children");
  board = find(".board");
  parts = new Parts();
  overlay = new Overlay(this.element);
  seats = [...this.element.querySelectorAll(".seat")];
  turnPanel = find(".turn-panel");
  controls = find(".controls");
  /** The latest line of the log. */
  latest = "";
  /** @type {{beat: Beat, ply: number}[]} The rolls and travels so far. After a takeback, earlier ones are marked again. */
  #marked = [];
  /** @type {number | null} The seat that threw the dice in view. */
  #thrower = null;
  #log = find(".log ol");
  #faces = [...find(".faces", HTMLTemplateElement).content.children];
  #icons = find(".icons", HTMLTemplateElement).content;
  #tray = find(".turn-panel .dice");

  constructor() {
    layOut(this.element, this.overlay.box);
    this.camera = new Camera(this.overlay);
    this.pointers = new Pointers(this.overlay, this.camera);
    const menu = find("#menu", HTMLDialogElement);
    followMenu(menu, this.element);
    this.narrator = new Reading(this.element, menu).narrator;
    find('[data-dialog="menu"]').addEventListener("click", () => present(menu));
    find(".event").addEventListener("click", cutShort);
    document.addEventListener("visibilitychange", () => document.hidden && cutShort());
    for (const dialog of document.querySelectorAll("dialog")) closeOnBackdrop(dialog);
  }

  /** @param {Frame} frame */
  show(frame) {
    this.parts.set(frame.scene);
    void this.camera.follow(this.#marked.findLast(({ beat }) => beat.travel)?.beat.travel?.route ?? []);
    this.#showTexts(frame);
  }

  /** @param {Step} step */
  async act(step) {
    this.narrator.moveOn();
    if (step.takeback) this.#forget(step.ply ?? 0);
    for (const beat of step.beats) await this.#beat(beat, step.ply);
    if (!step.frame) return;
    await this.parts.glide(step.frame.scene, 260);
    this.#showTexts(step.frame);
  }

  /**
   * Show a step without acting it out: it is logged, and its roll and move are marked.
   * @param {Step} step
   */
  recall(step) {
    if (step.takeback) this.#forget(step.ply ?? 0);
    for (const beat of step.beats) {
      this.#remember(beat, step.ply);
      this.#markDice(beat);
      if (beat.travel) this.#markRoute(beat.travel);
      this.#addToLog(beat, step.ply);
    }
  }

  /** Empty the log, and remove the marks. */
  clear() {
    this.#forget(-1);
  }

  /** @param {string} text */
  prompt(text) {
    find(".prompt").textContent = text;
  }

  /**
   * @param {string | string[]} text or sentences, each of which is kept on one line if it can be
   * @param {string} [tone]
   */
  caption(text, tone = "plain") {
    const caption = find(".caption");
    caption.replaceChildren(...[text].flat().flatMap((sentence) => [html("span", {}, sentence), " "]));
    caption.dataset.tone = tone;
    // A move's notes take the prompt's room if they need it. Text that does not fit can be scrolled, also by keyboard.
    const overflows = () => caption.scrollHeight > caption.clientHeight;
    this.turnPanel.classList.remove("crowded");
    this.turnPanel.classList.toggle("crowded", Array.isArray(text) && overflows());
    if (overflows()) caption.tabIndex = 0;
    else caption.removeAttribute("tabindex");
  }

  /** @param {string} text for a screen reader, or to be read aloud */
  announce(text) {
    this.#tellScreenReader(text);
    this.narrator.remark(text);
  }

  /** @param {string} text what the viewer is to do now. It is announced, and can be heard again. */
  ask(text) {
    this.#tellScreenReader(text);
    this.narrator.ask(text);
  }

  /** @param {string} message an empty one removes the error */
  showError(message) {
    find(".error").textContent = message;
  }

  /** @param {number} face from 1 to 6, or 0 for a blank one */
  die(face) {
    return this.#faces[face].cloneNode(true);
  }

  /** @param {string} name one of the icons that `stage.html` carries for scripts */
  icon(name) {
    return find(`[data-icon="${name}"] svg`, SVGSVGElement, this.#icons).cloneNode(true);
  }

  /** @param {number[]} faces */
  dice(faces) {
    this.#thrower = null;
    this.#tray.classList.remove("spent");
    this.#tray.replaceChildren(...faces.map((face) => this.die(face)));
  }

  /** @param {number | null} seat */
  portrait(seat) {
    return seat === null ? "" : find(".portrait svg", SVGSVGElement, this.seats[seat]).cloneNode(true);
  }

  /** @param {number | null} seat whose turn it is */
  markTurn(seat) {
    for (const [number, each] of this.seats.entries()) each.setAttribute("aria-current", String(number === seat));
    find(".actor").replaceChildren(this.portrait(seat));
    this.element.style.setProperty("--player", seat === null ? null : this.seats[seat].getAttribute("data-colour"));
    if (this.#thrower !== null && this.#thrower !== seat) this.#tray.classList.add("spent");
  }

  /**
   * Show whose turn begins, large enough for a child across the table. Play goes on underneath.
   * @param {number} seat
   */
  async showTurnPortrait(seat) {
    const shown = html("div", { class: "turn-portrait", "aria-hidden": "true" }, this.portrait(seat));
    this.board.append(shown);
    await pause(850);
    shown.remove();
  }

  /** @param {string} text */
  #tellScreenReader(text) {
    const announcer = find(".announcer");
    announcer.append(html("p", {}, text));
    if (announcer.children.length > LINES_KEPT) announcer.firstChild?.remove();
  }

  /** @param {Frame} frame */
  #showTexts(frame) {
    this.markTurn(frame.seat);
    this.prompt(frame.prompt);
    this.caption(this.latest === frame.prompt ? "" : this.latest);
    for (const [seat, standing] of frame.standings.entries()) {
      find(".figure", HTMLElement, this.seats[seat]).textContent = standing.figure;
      find(".unit", HTMLElement, this.seats[seat]).textContent = standing.caption;
      find(".alert", HTMLElement, this.seats[seat]).textContent = standing.alert;
    }
    find(".description").replaceChildren(...frame.description.map((sentence) => html("li", {}, sentence)));
    this.element.querySelector(".picture desc")?.replaceChildren(frame.description.join(" "));
  }

  /**
   * @param {Beat} beat
   * @param {number} [ply]
   */
  async #beat(beat, ply) {
    if (beat.dice.length) await this.#roll(beat.dice);
    this.#remember(beat, ply);
    this.#markDice(beat);
    const reading = pause(beat.text && !beat.travel ? Math.min(Math.max(beat.text.length * 32, 650), 2300) : 0);
    if (beat.text) {
      this.#addToLog(beat, ply);
      if (beat.seat !== null) this.markTurn(beat.seat);
      this.prompt("");
      this.caption(beat.text, "now");
      this.#tellScreenReader(beat.text);
    }
    const told = this.narrator.tell(beat);
    if (beat.travel) await this.#travel(beat, beat.travel);
    if (beat.sound && beat.sound !== "dice" && lasting(1)) sound(beat.sound);
    if (beat.flash) void this.overlay.flash(beat.flash);
    await this.parts.glide(beat.poses, beat.text ? 420 : 240);
    if (beat.picture) await this.#card(beat.picture, beat.text, told);
    else if (beat.flash || beat.travel) await pause(beat.flash ? 650 : 150);
    await Promise.all([reading, told]);
  }

  /**
   * @param {Beat} beat
   * @param {number} [ply]
   */
  #remember(beat, ply = 0) {
    if (beat.dice.length || beat.travel) this.#marked.push({ beat, ply });
    if (this.#marked.length > LINES_KEPT) this.#marked.shift();
  }

  /** @param {import("../types.js").Travel} travel */
  #markRoute({ route }) {
    this.overlay.trail.replaceChildren(this.overlay.route(route, "last"));
  }

  /**
   * Dice stay in view, but fade once they have moved something, or their thrower's turn is over.
   * @param {Beat} beat
   */
  #markDice({ dice, seat, travel, keeps_dice }) {
    if (dice.length) {
      this.dice(keeps_dice ? [] : dice);
      this.#thrower = seat;
      if (seat !== null) this.#keepDice(this.seats[seat], keeps_dice ? dice : []);
    }
    if (travel) this.#tray.classList.add("spent");
  }

  /**
   * @param {Element} seat
   * @param {number[]} faces
   */
  #keepDice(seat, faces) {
    find(".kept-dice", HTMLElement, seat).replaceChildren(...faces.map((face) => this.die(face)));
  }

  /** @param {number[]} faces */
  async #roll(faces) {
    if (lasting(1)) sound("dice");
    let shown = -1;
    await motion(520, (progress) => {
      const left = 1 - progress;
      const tumble = Math.ceil(left * left * 7);
      if (tumble !== shown) this.dice(faces.map((face, die) => ((face - 1 + tumble * (die * 4 + 1)) % 6) + 1));
      shown = tumble;
      this.#tray.style.setProperty("--tumble", String(left * left));
    });
  }

  /**
   * @param {Beat} beat
   * @param {import("../types.js").Travel} travel
   */
  async #travel(beat, travel) {
    const { trail, counts } = this.overlay;
    trail.replaceChildren();
    await this.camera.follow(travel.route);
    const stepMs = this.isForChildren ? STEP_MS.children : STEP_MS.usual;
    await this.parts.travel(travel, beat.poses, stepMs, (step) => {
      if (!travel.counted) return;
      counts.append(this.overlay.count(travel.route, step));
      if (lasting(1)) sound("step");
      this.narrator.count(step, lasting(270));
    });
    if (travel.counted) await pause(0.75 * stepMs);
    counts.replaceChildren();
    this.#markRoute(travel);
  }

  /**
   * @param {string} markup
   * @param {string} text
   * @param {Promise<void>} told fulfilled when the text has been read aloud
   */
  async #card(markup, text, told) {
    const card = find(".event");
    card.replaceChildren(html("div", { "aria-hidden": "true" }, picture(markup), html("p", {}, text)));
    card.hidden = false;
    await Promise.all([pause(1100 + text.length * 32), told]);
    card.hidden = true;
  }

  /**
   * @param {Beat} beat
   * @param {number} [ply]
   */
  #addToLog(beat, ply) {
    if (!beat.text) return;
    const face = html("span", { class: "portrait", "aria-hidden": "true" }, this.portrait(beat.seat));
    this.#log.prepend(html("li", { "data-ply": ply }, face, html("span", {}, beat.text)));
    if (this.#log.children.length > LINES_KEPT) this.#log.lastChild?.remove();
    this.latest = beat.text;
  }

  /** @param {number} ply what came after this many actions is removed from the log, and no longer marked */
  #forget(ply) {
    this.narrator.reset();
    for (const line of [...this.#log.children]) if (Number(line.getAttribute("data-ply")) > ply) line.remove();
    this.overlay.trail.replaceChildren();
    this.dice([]);
    for (const seat of this.seats) this.#keepDice(seat, []);
    this.#marked = this.#marked.filter((each) => each.ply <= ply);
    for (const { beat } of this.#marked) {
      this.#markDice(beat);
      if (beat.travel) this.#markRoute(beat.travel);
    }
    this.latest = "";
  }
}
