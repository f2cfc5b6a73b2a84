/** Fingers, pens and the mouse on the board. One drags a piece or pans, and two pinch. A tap stays a click. */

import { find } from "../dom.js";

/** @import { Camera } from "./camera.js" */
/** @import { Overlay } from "./overlay.js" */

/**
 * @typedef {object} Drag
 * @property {(to: PointerEvent) => void} move
 * @property {(at: PointerEvent | null) => void} drop null if the drag was cancelled
 */

/** How far a pointer may slip, in pixels, and still tap. */
const SLIP = { mouse: 5, finger: 10 };

/**
 * @param {PointerEvent} a
 * @param {PointerEvent} b
 */
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

export class Pointers {
  /** @type {(from: PointerEvent) => Drag | undefined} Starts to drag the piece at a place, if there is one. */
  grab = () => undefined;
  #overlay;
  #camera;
  /** @type {Map<number, PointerEvent>} Where each pointer that is down was last heeded. */
  #down = new Map();
  /** @type {Drag | undefined} */
  #drag;
  /** Whether the press has become more than a tap. */
  #moved = false;

  /**
   * @param {Overlay} overlay
   * @param {Camera} camera
   */
  constructor(overlay, camera) {
    this.#overlay = overlay;
    this.#camera = camera;
    const { element } = overlay;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#release(event, event));
    element.addEventListener("pointercancel", (event) => this.#release(event, null));
    // The click that ends a drag is no click. One that a screen reader makes has no press, and so no `detail`.
    find(".board").addEventListener("click", (event) => this.#moved && event.detail && event.stopPropagation(), true);
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#drop(null);
    if (event.isPrimary) this.#down.clear();
    if (event.button !== 0) return;
    this.#down.set(event.pointerId, event);
    this.#moved = this.#down.size > 1;
    this.#overlay.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const before = this.#down.get(event.pointerId);
    if (!before) return;
    if (!this.#moved) {
      if (apart(before, event) < (event.pointerType === "mouse" ? SLIP.mouse : SLIP.finger)) return;
      this.#drag = this.grab(before);
      this.#moved = Boolean(this.#drag) || this.#camera.isZoomed;
      if (!this.#moved) return;
    }
    this.#down.set(event.pointerId, event);
    if (this.#drag) return this.#drag.move(event);
    // A pinch zooms around the middle between two fingers, which moves half as far as one of them.
    const other = [...this.#down.values()].find((each) => each !== event) ?? event;
    const factor = other === event ? 1 : (apart(other, event) || 1) / (apart(other, before) || 1);
    const share = other === event ? 1 : 0.5;
    const middle = { clientX: (other.clientX + before.clientX) / 2, clientY: (other.clientY + before.clientY) / 2 };
    this.#camera.move(factor, this.#overlay.pointOf(middle), [
      share * (event.clientX - before.clientX),
      share * (event.clientY - before.clientY),
    ]);
  }

  /**
   * @param {PointerEvent} event
   * @param {PointerEvent | null} at
   */
  #release(event, at) {
    if (this.#down.delete(event.pointerId)) this.#drop(at);
  }

  /** @param {PointerEvent | null} at */
  #drop(at) {
    const drag = this.#drag;
    this.#drag = undefined;
    drag?.drop(at);
  }
}
