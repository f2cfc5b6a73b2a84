/** The guide is a hand that points at what to tap, and taps it again and again. Taps go through it. */

import { find } from "../dom.js";

/** @import { Point } from "../types.js" */
/** @import { Stage } from "./stage.js" */

/** @typedef {Element | Point} Target a button, or a point of the board */

export class Guide {
  #stage;
  #layer = find(".guide-layer");
  #hand = find(".guide");
  /** @type {(() => Target | null | undefined) | null} */
  #aim = null;
  /** Where it last pointed, in a form that can be compared. */
  #place = "";

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    const follow = () => this.#follow();
    const changes = new MutationObserver(follow);
    changes.observe(stage.controls, { childList: true });
    changes.observe(stage.overlay.element, { attributeFilter: ["viewBox"] });
    changes.observe(stage.element, { attributeFilter: ["data-speech"] });
    const sizes = new ResizeObserver(follow);
    for (const part of [stage.element, stage.board]) sizes.observe(part);
    void document.fonts.ready.then(follow);
  }

  /**
   * Begin to point, and show the tap at once.
   * @param {() => Target | null | undefined} aim asked again whenever the stage's buttons, speech, zoom or size change
   */
  point(aim) {
    this.#aim = aim;
    this.#place = "";
    const target = aim();
    if (Array.isArray(target)) this.#stage.camera.reveal(target);
    this.#follow();
  }

  hide() {
    this.#aim = null;
    this.#follow();
  }

  #follow() {
    const target = this.#aim?.();
    const at = target && this.#onScreen(target);
    this.#hand.hidden = !at;
    if (!at) return;
    const layer = this.#layer.getBoundingClientRect();
    const [x, y] = [Math.round(at.x - layer.left), Math.round(at.y - layer.top)];
    if (String([x, y]) === this.#place) return;
    this.#place = String([x, y]);
    this.#hand.style.left = `${x}px`;
    this.#hand.style.top = `${y}px`;
    // The arm comes from the lower right. It turns away from the screen's edge, and from a button's picture.
    const size = find(".arm", HTMLElement, this.#hand).offsetHeight;
    const isButton = !Array.isArray(target);
    this.#hand.classList.toggle("at-button", isButton);
    this.#hand.classList.toggle("from-left", x + size > layer.width);
    this.#hand.classList.toggle("from-above", isButton || y + size > layer.height);
    for (const animation of this.#hand.getAnimations({ subtree: true })) animation.currentTime = 0;
  }

  /**
   * @param {Target} target
   * @returns {{x: number, y: number} | null} null for a point of a zoomed board that is out of sight
   */
  #onScreen(target) {
    if (!Array.isArray(target)) {
      const button = target.getBoundingClientRect();
      return { x: button.left + 0.7 * button.width, y: button.top + 0.3 * button.height };
    }
    const { left, top, right, bottom } = this.#stage.board.getBoundingClientRect();
    const at = new DOMPoint(...target).matrixTransform(this.#stage.overlay.element.getScreenCTM() ?? undefined);
    return at.x < left || at.x > right || at.y < top || at.y > bottom ? null : at;
  }
}
