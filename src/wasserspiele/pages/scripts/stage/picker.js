/**
 * Lets a player choose an action: a button, or a piece and then a field.
 * A mouse previews a move by hovering. A finger previews it with one tap, and confirms it with a second.
 * A piece that is dragged previews the field that it is over, and moves when it is dropped there.
 * In a children's game the obvious choices are laid out at once, and one tap makes them.
 */

import { html, picture } from "../dom.js";
import { t } from "../words.js";
import { Hand } from "./hand.js";
import { arrowOf, isForBoard } from "./keys.js";
import { fieldRing, ring, spoken, target, toneOf } from "./marks.js";
import { endOf, meantBy, onSameField, pickables, piecesOf, towards } from "./pickable.js";
import { Presses } from "./presses.js";

/** @import { Stage } from "./stage.js" */
/** @import { Pickable } from "./pickable.js" */
/** @import { BoardChoice } from "./pickable.js" */
/** @import { Choice, Pose, Scene } from "../types.js" */

/** A drop makes a move at once, so it may miss by less than a tap. */
const DROP_PIXELS = 18;

export class Picker {
  #stage;
  #chosen;
  /** @type {Choice[]} */
  #buttons = [];
  /** @type {BoardChoice[]} */
  #moves = [];
  /** @type {string[]} The actions that are offered first. */
  #obvious = [];
  /** Whether only the obvious moves have rings. Picking a piece shows all its moves. */
  #narrowed = false;
  /** @type {Scene} */
  #scene = {};
  #restingCaption = "";
  /** @type {string | null} */
  #piece = null;
  /** @type {BoardChoice | null} The move that is shown. */
  #previewed = null;
  /** @type {{choice: BoardChoice, text?: string} | null} The move that waits to be confirmed. */
  #held = null;
  /** @type {Hand | null} The piece that is being dragged. */
  #hand = null;
  #presses = new Presses();

  /**
   * @param {Stage} stage
   * @param {(choice: Choice) => void} chosen
   */
  constructor(stage, chosen) {
    this.#stage = stage;
    this.#chosen = chosen;
    const board = stage.overlay.element;
    board.addEventListener("click", (event) => this.#click(event));
    board.addEventListener("pointermove", (event) => event.pointerType === "mouse" && this.#hover(this.#pickableAt(event)));
    board.addEventListener("pointerleave", () => this.#hover(undefined));
    document.addEventListener("keydown", (event) => isForBoard(event) && this.#key(event));
    stage.pointers.grab = (event) => this.#grab(event);
  }

  get isOpen() {
    return this.#buttons.length + this.#moves.length > 0;
  }

  /** The piece that is picked, and the action that waits to be confirmed. */
  get selection() {
    return { piece: this.#piece, held: this.#held?.choice.action };
  }

  /**
   * @param {Choice[]} choices
   * @param {Scene} scene the poses to go back to after a preview
   * @param {string} caption shown while nothing is previewed
   * @param {string[]} [obvious] one button's action, or moves of one piece. If there are any, one tap moves.
   */
  open(choices, scene, caption, obvious = []) {
    this.#moves = /** @type {BoardChoice[]} */ (choices.filter((choice) => choice.move));
    this.#buttons = choices.filter((choice) => !choice.move);
    this.#scene = scene;
    this.#restingCaption = caption;
    this.#obvious = obvious;
    this.#selectFirst();
    this.#follow();
    this.#stage.caption(caption);
    this.#keepFocus();
  }

  close() {
    const { controls, turnPanel, overlay } = this.#stage;
    if ([controls, overlay.targets].some((part) => part.contains(document.activeElement))) turnPanel.focus({ preventScroll: true });
    overlay.counts.replaceChildren();
    this.#moves = [];
    this.#buttons = [];
    this.#previewed = null;
    this.#select(null);
  }

  /**
   * Show an action as if it had been tapped once, with the focus on the button that makes it.
   * @param {string} action
   * @param {string} text
   */
  suggest(action, text) {
    const choice = this.#moves.find((each) => each.action === action);
    if (choice) {
      this.#select(choice.move.piece);
      this.#hold(choice, text);
      this.#follow();
    } else {
      this.#select(this.#piece, this.#narrowed);
      for (const button of this.#stage.controls.querySelectorAll(".choice")) {
        button.classList.toggle("primary", button.getAttribute("data-action") === action);
      }
      this.#stage.caption(text, "advice");
    }
    this.#focus(".primary");
  }

  /** @param {string} piece picked as if it had been tapped */
  point(piece) {
    this.#select(piece);
    this.#follow();
  }

  #pieces() {
    return piecesOf(this.#moves);
  }

  /** @param {Choice} choice */
  #isObvious(choice) {
    return this.#obvious.includes(choice.action);
  }

  /** While a button is the obvious choice, nothing on the board can be picked. */
  #shownMoves() {
    if (!this.#narrowed) return this.#moves;
    return this.#moves.filter((choice) => this.#piece && (choice.move.piece !== this.#piece || this.#isObvious(choice)));
  }

  #targets() {
    return this.#shownMoves().filter((choice) => choice.move.piece === this.#piece);
  }

  #pickables() {
    return pickables(this.#shownMoves(), this.#piece, this.#scene);
  }

  /** @param {MouseEvent} event */
  #pickableAt(event) {
    const { overlay } = this.#stage;
    const all = this.#pickables();
    // A tap near a ring means the ring, whatever piece stands beside it.
    const ringed = this.#narrowed && overlay.nearest(event, all.filter(({ choice }) => choice));
    return ringed || meantBy(overlay.nearest(event, all), all, overlay.reach);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (!this.isOpen || this.#presses.isSecondClick(event)) return;
    const picked = this.#pickableAt(event);
    if (!picked) this.#back();
    else if (!picked.choice) this.#toggle(picked.piece);
    else if (this.#presses.touching && !this.#obvious.length && this.#held?.choice !== picked.choice) this.#hold(picked.choice);
    else this.#commit(picked.choice);
  }

  /** @param {string} piece */
  #toggle(piece) {
    if (piece === this.#piece && this.#obvious.length) this.#select(piece, this.#narrowed);
    else this.#select(piece === this.#piece && this.#pieces().length > 1 ? null : piece);
    this.#follow();
  }

  /**
   * @param {PointerEvent} event
   * @returns {import("./pointers.js").Drag | undefined}
   */
  #grab(event) {
    const { overlay } = this.#stage;
    // Pieces come first here, since one may stand on another's destination.
    const grabbed = overlay.nearest(event, this.#pickables().reverse());
    if (!grabbed || grabbed.choice) return undefined;
    this.#select(grabbed.piece, this.#narrowed && grabbed.piece === this.#piece);
    const hand = (this.#hand = new Hand(this.#stage, this.#targets()[0].move, this.#scene));
    const places = [...this.#pickables().filter(({ choice }) => choice), grabbed];
    const under = (/** @type {PointerEvent} */ at) => overlay.nearest(at, places, DROP_PIXELS)?.choice ?? null;
    return {
      move: (to) => {
        if (this.#hand !== hand) return;
        hand.carry(overlay.pointOf(to));
        this.#preview(under(to));
      },
      drop: (at) => this.#hand === hand && this.#drop(hand, at && under(at)),
    };
  }

  /**
   * A piece that is put back may have been meant to stay, so a move that ends where it began waits to be confirmed.
   * @param {Hand} hand
   * @param {BoardChoice | null} choice
   */
  #drop(hand, choice) {
    if (choice && !choice.refused && String(endOf(choice)) !== String(choice.move.route[0])) {
      // In a children's game the piece goes back, so that its steps can be counted out.
      if (!this.#stage.isForChildren) {
        this.#hand = null;
        hand.putDown(endOf(choice));
      }
      return this.#commit(choice);
    }
    this.#select(this.#piece, this.#narrowed);
    if (choice) this.#hold(choice);
    this.#follow();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key === "Escape") return this.#back();
    const arrow = arrowOf(event);
    if (!arrow || event.shiftKey || !this.isOpen) return;
    const focused = document.activeElement;
    if (this.#piece) {
      const next = towards(this.#targets(), this.#previewed, arrow);
      if (next) this.#focusTarget(next);
    } else if (arrow[0] && this.#stage.controls.contains(focused)) {
      const next = arrow[0] > 0 ? focused?.nextElementSibling : focused?.previousElementSibling;
      if (next instanceof HTMLElement) next.focus({ preventScroll: true });
    } else {
      return;
    }
    event.preventDefault();
  }

  /** Bring into view the selected piece and its destinations, or else all pieces that can be picked. */
  #follow() {
    const wanted = this.#pickables().filter(({ piece }) => !this.#piece || piece === this.#piece);
    void this.#stage.camera.follow(wanted.map(({ at }) => at));
  }

  /** @param {Pickable | undefined} picked */
  #hover(picked) {
    if (this.#hand) return;
    this.#stage.overlay.element.classList.toggle("pointing", Boolean(picked));
    if (this.isOpen) this.#preview(picked?.choice ?? this.#held?.choice ?? null);
  }

  #back() {
    if (!this.isOpen) return;
    const before = this.#piece;
    if (this.#held && !this.#obvious.length) this.#select(before);
    else this.#selectFirst();
    if (this.#piece !== before) this.#follow();
    this.#keepFocus();
  }

  /** Pick the piece of the obvious moves, or else the only one that can move. */
  #selectFirst() {
    const pieces = this.#pieces();
    if (this.#obvious.length) this.#select(this.#moves.find((choice) => this.#isObvious(choice))?.move.piece ?? null, true);
    else this.#select(pieces.length === 1 ? pieces[0].piece : null);
  }

  /**
   * @param {string | null} piece
   * @param {boolean} [narrowed] whether to show only its obvious moves
   */
  #select(piece, narrowed = false) {
    this.#hand?.putBack();
    this.#hand = null;
    this.#piece = piece;
    this.#narrowed = narrowed;
    this.#held = null;
    this.#preview(null);
    this.#stage.overlay.element.classList.remove("pointing");
    this.#stage.overlay.targets.replaceChildren(...this.#targets().map((choice) => this.#drawTarget(choice)));
    this.#drawRings();
    this.#drawControls();
  }

  /**
   * @param {BoardChoice} choice
   * @param {string} [text] instead of its notes
   */
  #hold(choice, text) {
    this.#preview(null);
    this.#held = { choice, text };
    this.#preview(choice);
    this.#drawControls();
  }

  /** @param {number} by */
  #holdNext(by) {
    const targets = this.#targets();
    const index = this.#held ? targets.indexOf(this.#held.choice) + by : 0;
    const choice = targets[(index + targets.length) % targets.length];
    this.#hold(choice);
    this.#stage.camera.reveal(endOf(choice));
    this.#stage.announce(spoken(choice));
    this.#focus(`[data-step="${by}"]`);
  }

  /** @param {BoardChoice | null} choice */
  #preview(choice) {
    const { overlay, parts } = this.#stage;
    const before = this.#previewed;
    this.#previewed = choice;
    if (!choice) overlay.plan.replaceChildren();
    if (choice === before) return;
    const restored = Object.keys(before?.poses ?? {}).map((id) => [id, this.#scene[id]]);
    void parts.glide({ ...Object.fromEntries(restored), ...choice?.poses }, 180);
    this.#drawRings();
    overlay.counts.replaceChildren();
    if (!choice) return this.#stage.caption(this.#restingCaption);
    const { route, counted } = choice.move;
    overlay.plan.replaceChildren(choice.refused ? "" : overlay.route(route, "planned"));
    for (let step = 1; counted && step < route.length - 1; step++) overlay.counts.append(overlay.count(route, step));
    const reason = this.#held?.choice === choice && this.#held.text;
    this.#stage.caption(reason || (choice.notes.length ? choice.notes : choice.label), reason ? "advice" : choice.tone);
  }

  /** @param {Choice} choice */
  #commit(choice) {
    if (choice.refused) return this.#stage.announce(spoken(choice));
    this.#presses.chose();
    this.#stage.narrator.reset();
    this.close();
    this.#chosen(choice);
  }

  #drawRings() {
    const { overlay } = this.#stage;
    overlay.rings.replaceChildren();
    this.#stage.board.classList.toggle("picking", this.#moves.length > 0);
    // Where one tap moves, only moves have rings. Lines show which piece would make them.
    if (this.#obvious.length) overlay.rings.append(...this.#targets().map(({ move }) => overlay.route(move.route, "open")));
    const ringed = this.#pickables().filter(({ choice }) => choice || !this.#obvious.length);
    for (const { at, piece, choice } of ringed.reverse()) {
      if (choice) overlay.rings.append(fieldRing(overlay, at, `${toneOf(choice)} ${choice === this.#previewed ? "previewed" : ""}`));
      else if (!this.#piece || piece === this.#piece) overlay.rings.append(ring(overlay, at, this.#piece ? "selected" : "ready"));
    }
  }

  /** @param {BoardChoice} choice */
  #drawTarget(choice) {
    const { overlay } = this.#stage;
    const at = endOf(choice);
    const near = (/** @type {Pose} */ pose) => pose.shown && onSameField([pose.x, pose.y], at, overlay.reach);
    const button = target(overlay, at, choice, Object.values(this.#scene).some(near));
    button.addEventListener("focus", () => {
      if (!this.#presses.typing) return;
      if (this.#held && this.#held.choice !== choice) this.#hold(choice);
      this.#preview(choice);
      this.#stage.camera.reveal(at);
    });
    button.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      if (!event.repeat) this.#commit(choice);
      event.preventDefault();
    });
    return button;
  }

  #drawControls() {
    const held = this.#held?.choice;
    const next = this.#stepButton(1, t("Next field"), "next");
    if (held) {
      const previous = this.#stepButton(-1, t("Previous field"), "back");
      const cancel = this.#button({ class: "square", "aria-label": t("Cancel") }, () => this.#back(), this.#stage.icon("close"));
      const attributes = { class: "primary wide", "data-confirm": true, disabled: held.refused };
      const confirm = this.#button(attributes, () => this.#commit(held), this.#stage.icon("check"), t("Move"));
      this.#stage.controls.replaceChildren(cancel, ...(this.#targets().length > 1 ? [previous, next] : []), confirm);
      return;
    }
    const hasObvious = this.#obvious.length > 0;
    const pieces = this.#moves.every((choice) => this.#isObvious(choice)) ? [] : this.#pieces();
    const chips = pieces.map(({ piece, name, picture: markup }) => {
      const attributes = { class: "square chip", "data-piece": piece, "aria-label": name, title: name, "aria-pressed": String(piece === this.#piece) };
      return this.#button(attributes, () => this.#pick(piece), picture(markup));
    });
    const buttons = this.#buttons.map((choice) => {
      const isLarge = hasObvious ? this.#isObvious(choice) : !chips.length;
      const attributes = { class: isLarge ? "choice wide primary" : "choice", "data-action": choice.action, title: choice.notes.join(" "), disabled: choice.refused };
      return this.#button(attributes, () => this.#commit(choice), choice.picture && picture(choice.picture), html("span", {}, choice.label));
    });
    if (chips.length === 1 && !buttons.length) {
      next.classList.remove("square");
      next.prepend(t("Next field"));
    }
    this.#stage.controls.replaceChildren(...chips, ...(this.#piece && !hasObvious ? [next] : []), ...buttons);
  }

  /**
   * A button that previews the selected piece's next or previous move.
   * @param {number} by
   * @param {string} label
   * @param {string} icon
   */
  #stepButton(by, label, icon) {
    const attributes = { class: "square", "data-step": by, "aria-label": label, title: label };
    return this.#button(attributes, () => this.#holdNext(by), this.#stage.icon(icon));
  }

  /**
   * @param {import("../dom.js").Attributes} attributes
   * @param {() => void} pressed
   * @param {import("../dom.js").Child[]} children
   */
  #button(attributes, pressed, ...children) {
    const button = html("button", attributes, ...children);
    button.addEventListener("click", (event) => this.#presses.isSecondClick(event) || pressed());
    button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
    return button;
  }

  /** @param {string} piece */
  #pick(piece) {
    this.#select(piece);
    this.#follow();
    if (this.#presses.typing) this.#focusTarget(this.#targets()[0]);
    else this.#focus(`[data-piece="${CSS.escape(piece)}"]`);
  }

  /** @param {BoardChoice} choice */
  #focusTarget(choice) {
    const button = this.#stage.overlay.targets.querySelector(`[data-action="${CSS.escape(choice.action)}"]`);
    if (button instanceof SVGElement) button.focus({ preventScroll: true });
  }

  /** @param {string} selector */
  #focus(selector) {
    const control = this.#stage.controls.querySelector(selector);
    if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  }

  /** For someone who plays by keyboard, move the focus on to the next choice. */
  #keepFocus() {
    const waiting = document.activeElement === this.#stage.turnPanel || document.activeElement === document.body;
    if (!this.#presses.typing || !waiting) return;
    if (this.#narrowed && this.#piece) this.#focusTarget(this.#targets()[0]);
    else this.#focus(this.#narrowed ? ".primary" : "button:enabled");
  }
}
