/** Mouse, touch and arrow keys on a picture, told in the picture's own units. */

import { svg } from "../dom.js";

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Handlers
 * @property {(at: Point) => boolean} grabs whether a drag may start here; elsewhere a finger scrolls
 * @property {(at: Point) => void} tap
 * @property {(from: Point, to: Point) => void} drag
 * @property {(to: Point | null) => void} drop null if the drag was called off
 * @property {(at: Point | null) => void} [hover] where the mouse is, or null once it has left
 * @property {(event: KeyboardEvent) => boolean} key true if the key was used
 */

/** How far a pointer may slip, in pixels, and still tap. */
const SLIP = 6;

/** @type {Record<string, Point | undefined>} */
export const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {number} value
 * @param {number} most
 */
export const clamp = (value, most) => Math.min(Math.max(value, 0), most);

/**
 * A piece of the server's art at a point.
 * @param {string} markup
 * @param {Point} at
 * @param {number} scale
 */
export function art(markup, at, scale = 1) {
  const group = svg("g", { transform: `translate(${at.x} ${at.y}) scale(${scale})` });
  group.innerHTML = markup;
  return group;
}

/**
 * @param {HTMLElement} viewport takes the focus and the keys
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

  function callOff() {
    if (press?.grabbed && press.moved) handlers.drop(null);
    press = null;
  }

  picture.addEventListener("pointerdown", (event) => {
    callOff();
    if (!event.isPrimary || event.button !== 0) return;
    const at = pointOf(event);
    press = { id: event.pointerId, pixel: { x: event.x, y: event.y }, at, grabbed: handlers.grabs(at), moved: false };
    picture.setPointerCapture(event.pointerId);
    viewport.classList.add("pointed");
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
  picture.addEventListener("pointercancel", callOff);
  picture.addEventListener("pointerleave", () => handlers.hover?.(null));
  // `touch-action` cannot differ within an SVG, so scrolling is refused touch by touch.
  picture.addEventListener("touchstart", (event) => press?.grabbed && event.preventDefault(), { passive: false });

  viewport.addEventListener("blur", () => viewport.classList.remove("pointed"));
  viewport.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") callOff();
    if (press || !handlers.key(event)) return;
    event.preventDefault();
    viewport.classList.remove("pointed");
    picture.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  });
}
