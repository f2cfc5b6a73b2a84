/** Turns mouse, touch and keys on an editor's picture into taps and drags in the picture's own units. */

import { distance } from "./geometry.js";

/** @import { Point } from "./geometry.js" */

/**
 * @typedef {object} Handlers
 * @property {(at: Point) => boolean} grabs whether a drag may start here; elsewhere a finger scrolls
 * @property {(at: Point) => void} tap
 * @property {(from: Point, to: Point) => void} drag
 * @property {(to: Point | null) => void} drop null if the drag was cancelled
 * @property {(at: Point | null) => void} [hover] where the mouse is, or null once it has left
 * @property {(event: KeyboardEvent) => boolean} key true if the key was used
 */

/** How far a pointer may slip, in pixels, and still tap. */
const SLIP = 6;

/**
 * @param {HTMLElement} viewport the frame around the picture, which takes the focus and the keys
 * @param {SVGSVGElement} picture
 * @param {Handlers} handlers
 */
export function listen(viewport, picture, handlers) {
  /** @type {{id: number, pixel: Point, at: Point, grabbed: boolean, moved: boolean} | null} */
  let press = null;

  /** @param {{clientX: number, clientY: number}} pointer */
  function pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
    return { x, y };
  }

  function cancel() {
    if (press?.grabbed && press.moved) handlers.drop(null);
    press = null;
  }

  picture.addEventListener("pointerdown", (event) => {
    cancel();
    if (!event.isPrimary || event.button !== 0) return;
    const at = pointOf(event);
    press = { id: event.pointerId, pixel: { x: event.x, y: event.y }, at, grabbed: handlers.grabs(at), moved: false };
    picture.setPointerCapture(event.pointerId);
    viewport.classList.add("by-pointer");
    viewport.focus({ preventScroll: true });
  });
  picture.addEventListener("pointermove", (event) => {
    if (press?.id !== event.pointerId) {
      picture.classList.toggle("grabs", handlers.grabs(pointOf(event)));
      return handlers.hover?.(pointOf(event));
    }
    press.moved ||= distance(press.pixel, event) > SLIP;
    if (press.moved && press.grabbed) handlers.drag(press.at, pointOf(event));
  });
  picture.addEventListener("pointerup", (event) => {
    if (press?.id !== event.pointerId) return;
    const { at, grabbed, moved } = press;
    press = null;
    if (!moved) handlers.tap(at);
    else if (grabbed) handlers.drop(pointOf(event));
  });
  picture.addEventListener("pointercancel", cancel);
  picture.addEventListener("pointerleave", () => handlers.hover?.(null));
  // `touch-action` cannot differ within an SVG, so scrolling is refused touch by touch.
  picture.addEventListener("touchstart", (event) => press?.grabbed && event.preventDefault(), { passive: false });

  viewport.addEventListener("blur", () => viewport.classList.remove("by-pointer"));
  viewport.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") cancel();
    if (press || !handlers.key(event)) return;
    event.preventDefault();
    viewport.classList.remove("by-pointer");
    picture.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}
