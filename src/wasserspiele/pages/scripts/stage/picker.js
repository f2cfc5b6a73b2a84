/**
 * Lets a player choose an action: a button, or a piece and then a field.
 * A mouse previews a move by hovering. A finger previews it with one tap, and confirms it with a second.
 */

import { html, picture } from "../dom.js";
import { t } from "../words.js";
import { ring, spoken, target, toneOf } from "./marks.js";
import { endOf, meantBy, onSameField, pickables, piecesOf } from "./pickable.js";

/** @import { Stage } from "./stage.js" */
/** @import { Pickable } from "./pickable.js" */
/** @import { BoardChoice } from "./pickable.js" */
/** @import { Choice, Pose, Scene } from "../types.js" */

const ARROWS = new Map([["ArrowRight", 1], ["ArrowDown", 1], ["ArrowLeft", -1], ["ArrowUp", -1]]);
/** The second half of a double click must not hit what has just appeared under it. */
const DOUBLE_CLICK_MS = 350;

export class Picker {
  #stage;
  #chosen;
  /** @type {Choice[]} */
  #buttons = [];
  /** @type {BoardChoice[]} */
  #moves = [];
  /** @type {Scene} */
  #scene = {};
  #restingCaption = "";
  /** @type {string | null} */
  #piece = null;
  /** @type {BoardChoice | null} The move that is shown. */
  #previewed = null;
  /** @type {{choice: BoardChoice, text?: string} | null} The move that waits to be confirmed. */
  #held = null;
  #touching = false;
  #typing = false;
  #chosenAt = -Infinity;

  /**
   * @param {Stage} stage
   * @param {(choice: Choice) => void} chosen
   */
  constructor(stage, chosen) {
    this.#stage = stage;
    this.#chosen = chosen;
    const board = stage.overlay.element;
    addEventListener("pointerdown", (event) => {
      this.#touching = event.pointerType !== "mouse";
      this.#typing = false;
    }, true);
    addEventListener("keydown", () => (this.#typing = true), true);
    board.addEventListener("click", (event) => this.#click(event));
    board.addEventListener("pointermove", (event) => event.pointerType === "mouse" && this.#hover(this.#pickableAt(event)));
    board.addEventListener("pointerleave", () => this.#hover(undefined));
    stage.element.addEventListener("keydown", (event) => event.key === "Escape" && this.#back());
  }

  get isOpen() {
    return this.#buttons.length + this.#moves.length > 0;
  }

  /**
   * @param {Choice[]} choices
   * @param {Scene} scene the poses to go back to after a preview
   * @param {string} caption shown while nothing is previewed
   */
  open(choices, scene, caption) {
    this.#moves = /** @type {BoardChoice[]} */ (choices.filter((choice) => choice.move));
    this.#buttons = choices.filter((choice) => !choice.move);
    this.#scene = scene;
    this.#restingCaption = caption;
    const pieces = this.#pieces();
    this.#select(pieces.length === 1 ? pieces[0].piece : null);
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
   * Show an action as if it had been tapped once.
   * @param {string} action
   * @param {string} text
   */
  suggest(action, text) {
    const choice = this.#moves.find((each) => each.action === action);
    if (choice) {
      this.#select(choice.move.piece);
      this.#hold(choice, text);
    } else {
      this.#select(this.#piece);
      for (const button of this.#stage.controls.querySelectorAll(".choice")) {
        button.classList.toggle("primary", button.getAttribute("data-action") === action);
      }
      this.#stage.caption(text, "advice");
    }
  }

  #pieces() {
    return piecesOf(this.#moves);
  }

  #targets() {
    return this.#moves.filter((choice) => choice.move.piece === this.#piece);
  }

  #pickables() {
    return pickables(this.#moves, this.#piece, this.#scene);
  }

  /** @param {MouseEvent} event */
  #pickableAt(event) {
    const { overlay } = this.#stage;
    const all = this.#pickables();
    return meantBy(overlay.nearest(event, all), all, overlay.reach);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (!this.isOpen || this.#isSecondClick(event)) return;
    const picked = this.#pickableAt(event);
    if (!picked) this.#back();
    else if (!picked.choice) this.#select(picked.piece === this.#piece && this.#pieces().length > 1 ? null : picked.piece);
    else if (this.#touching && this.#held?.choice !== picked.choice) this.#hold(picked.choice);
    else this.#commit(picked.choice);
  }

  /** @param {MouseEvent} event */
  #isSecondClick(event) {
    return event.detail > 1 && performance.now() - this.#chosenAt < DOUBLE_CLICK_MS;
  }

  /** @param {Pickable | undefined} picked */
  #hover(picked) {
    this.#stage.overlay.element.classList.toggle("pointing", Boolean(picked));
    if (this.isOpen) this.#preview(picked?.choice ?? this.#held?.choice ?? null);
  }

  #back() {
    if (!this.isOpen) return;
    this.#select(this.#held || this.#pieces().length === 1 ? this.#piece : null);
    this.#keepFocus();
  }

  /** @param {string | null} piece */
  #select(piece) {
    this.#piece = piece;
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
    this.#chosenAt = performance.now();
    this.close();
    this.#chosen(choice);
  }

  #drawRings() {
    const { overlay } = this.#stage;
    overlay.rings.replaceChildren();
    for (const { at, piece, choice } of this.#pickables().reverse()) {
      if (choice) overlay.rings.append(ring(overlay, at, `${toneOf(choice)} ${choice === this.#previewed ? "previewed" : ""}`));
      else if (!this.#piece || piece === this.#piece) overlay.rings.append(ring(overlay, at, this.#piece ? "selected" : "ready"));
    }
  }

  /** @param {BoardChoice} choice */
  #drawTarget(choice) {
    const { overlay } = this.#stage;
    const at = endOf(choice);
    const near = (/** @type {Pose} */ pose) => pose.shown && onSameField([pose.x, pose.y], at, overlay.reach);
    const button = target(overlay, at, choice, Object.values(this.#scene).some(near));
    button.addEventListener("focus", () => this.#typing && this.#preview(choice));
    button.addEventListener("keydown", (event) => {
      const targets = this.#targets();
      const by = ARROWS.get(event.key);
      if (by) this.#focusTarget(targets[(targets.indexOf(choice) + by + targets.length) % targets.length]);
      else if (event.key !== "Enter" && event.key !== " ") return;
      else if (!event.repeat) this.#commit(choice);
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
    const chips = this.#pieces().map(({ piece, name, picture: markup }) => {
      const attributes = { class: "square chip", "data-piece": piece, "aria-label": name, title: name, "aria-pressed": String(piece === this.#piece) };
      return this.#button(attributes, () => this.#pick(piece), picture(markup));
    });
    const buttons = this.#buttons.map((choice) => {
      const attributes = { class: chips.length ? "choice" : "choice wide primary", "data-action": choice.action, title: choice.notes.join(" "), disabled: choice.refused };
      return this.#button(attributes, () => this.#commit(choice), choice.picture && picture(choice.picture), choice.label);
    });
    if (chips.length === 1 && !buttons.length) {
      next.classList.remove("square");
      next.prepend(t("Next field"));
    }
    this.#stage.controls.replaceChildren(...chips, ...(this.#piece ? [next] : []), ...buttons);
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
    button.addEventListener("click", (event) => this.#isSecondClick(event) || pressed());
    button.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
    return button;
  }

  /** @param {string} piece */
  #pick(piece) {
    this.#select(piece);
    if (this.#typing) this.#focusTarget(this.#targets()[0]);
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
    if (this.#typing && waiting) this.#focus("button:enabled");
  }
}
