/** Zooms and pans a large board, and keeps in view what happens on it. */

import { find } from "../dom.js";
import { arrowOf, isForBoard } from "./keys.js";
import { eased, mix, motion } from "./pace.js";
import { clamp, pointBy, Viewport } from "./framing.js";

/** @import { Point } from "../types.js" */
/** @import { Overlay } from "./overlay.js" */
/** @import { Framing } from "./framing.js" */

/** A board can be zoomed if it is this many fields across, and they are smaller than a finger. */
const MANY_FIELDS = 12;
const FINGER_PIXELS = 44;
/** The zoom ends where a field is this wide. */
const LARGEST_FIELD_PIXELS = 80;
/** The room around a field that is kept in view, in radii. Figures are taller than their fields. */
const MARGIN = 2.2;
const ZOOM_STEP = 1.5;
const ZOOM_KEYS = new Map([["+", ZOOM_STEP], ["=", ZOOM_STEP], ["-", 1 / ZOOM_STEP], ["0", 0]]);
const PAN_PIXELS = 80;

export class Camera {
  #board = find(".board");
  #zoomIn = find('[data-zoom="in"]');
  #zoomOut = find('[data-zoom="out"]');
  #overlay;
  #viewport;
  /** @type {Framing} Where the camera is, or will be at the end of a glide. */
  #framing;
  /** @type {Framing} */
  #drawn;
  /** The zoom that the viewer has chosen. The camera draws back from it for as long as a move does not fit. */
  #chosenZoom = 1;
  #greatestZoom = 1;
  /** @type {Point[]} */
  #followed = [];

  /** @param {Overlay} overlay */
  constructor(overlay) {
    this.#overlay = overlay;
    const { box } = overlay;
    this.#viewport = new Viewport(box, [box[2], box[3]]);
    this.#framing = this.#drawn = { centre: pointBy((axis) => box[axis] + box[axis + 2] / 2), zoom: 1 };
    this.#measure();
    new ResizeObserver(() => this.#measure()).observe(this.#board);
    this.#zoomIn.addEventListener("click", () => this.#step(ZOOM_STEP));
    this.#zoomOut.addEventListener("click", () => this.#step(1 / ZOOM_STEP));
    // Some browsers lack a wheel, and pinch instead.
    this.#board.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  get isZoomable() {
    return this.#greatestZoom > 1;
  }

  get isZoomed() {
    return this.#framing.zoom > 1;
  }

  /**
   * Bring points into view, as closely as the viewer has chosen.
   * @param {Point[]} points
   */
  async follow(points) {
    this.#followed = points;
    if (points.length) await this.#glide(this.#showing(points, this.#chosenZoom));
  }

  /** @param {Point} point is brought into view without a change of zoom */
  reveal(point) {
    void this.#glide(this.#showing([point], this.#framing.zoom));
  }

  /**
   * Zoom and pan as the viewer's hand does.
   * @param {number} factor
   * @param {Point} around the point of the board that stays in its place
   * @param {Point} shift in pixels
   */
  move(factor, around, shift) {
    if (factor !== 1) this.#chosenZoom = this.#zoomBy(factor);
    this.#jump(this.#viewport.moved(this.#framing, this.#zoomBy(factor), around, shift));
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    const zoom = this.#framing.zoom * factor;
    // Steps in and out must end at exactly 1, whatever was rounded on the way.
    return zoom < 1.001 ? 1 : Math.min(zoom, this.#greatestZoom);
  }

  /** @param {number} factor */
  #step(factor) {
    this.#chosenZoom = this.#zoomBy(factor);
    void this.#glide({ centre: this.#framing.centre, zoom: this.#chosenZoom });
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (!this.isZoomable || (!this.isZoomed && event.deltaY >= 0)) return;
    event.preventDefault();
    // A pinch on a trackpad arrives as small turns of a wheel, with the control key.
    const turn = clamp(event.deltaY * (event.ctrlKey ? 0.01 : 0.003), -0.5, 0.5);
    this.move(Math.exp(-turn), this.#overlay.pointOf(event), [-event.deltaX, 0]);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (!this.isZoomable || !isForBoard(event)) return;
    const factor = ZOOM_KEYS.get(event.key);
    const arrow = arrowOf(event);
    if (factor !== undefined) this.#step(factor);
    else if (arrow && event.shiftKey) this.move(1, this.#framing.centre, pointBy((axis) => -PAN_PIXELS * arrow[axis]));
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #measure() {
    const { box, reach } = this.#overlay;
    const { width, height } = this.#board.getBoundingClientRect();
    if (!width || !height) return;
    this.#viewport = new Viewport(box, [width, height]);
    const fieldPixels = 2 * reach * this.#viewport.scale;
    const large = Math.max(box[2], box[3]) > MANY_FIELDS * 2 * reach && fieldPixels < FINGER_PIXELS;
    this.#greatestZoom = large ? LARGEST_FIELD_PIXELS / fieldPixels : 1;
    this.#chosenZoom = Math.min(this.#chosenZoom, this.#greatestZoom);
    this.#zoomIn.hidden = this.#zoomOut.hidden = !large;
    this.#board.classList.toggle("zoomable", large);
    this.#jump(this.#showing(this.#followed.length ? this.#followed : [this.#framing.centre], this.#chosenZoom));
  }

  /**
   * @param {Point[]} points
   * @param {number} zoom at most
   */
  #showing(points, zoom) {
    return this.#viewport.showing({ centre: this.#framing.centre, zoom }, points, MARGIN * this.#overlay.reach);
  }

  /** @param {Framing} framing */
  #jump(framing) {
    this.#aim(framing);
    this.#draw(framing);
  }

  /** @param {Framing} framing */
  async #glide(framing) {
    const from = this.#drawn;
    if (this.#viewBox(framing) === this.#viewBox(from)) return this.#jump(framing);
    this.#aim(framing);
    this.#board.classList.add("gliding");
    await motion(280, (progress) => {
      if (this.#framing !== framing) return;
      const share = eased(progress);
      const centre = pointBy((axis) => mix(from.centre[axis], framing.centre[axis], share));
      this.#draw(progress === 1 ? framing : { centre, zoom: mix(from.zoom, framing.zoom, share) });
    });
  }

  /**
   * The overlay takes up a framing at once, so that nothing that can be clicked ever moves.
   * @param {Framing} framing
   */
  #aim(framing) {
    this.#framing = framing;
    setViewBox(this.#overlay.element, this.#viewBox(framing));
    // Style sheets keep small print legible with this: the size of a pixel, in the board's units.
    this.#board.style.setProperty("--pixel", (1 / (this.#viewport.scale * framing.zoom)).toPrecision(3));
    this.#zoomIn.setAttribute("aria-disabled", String(framing.zoom >= this.#greatestZoom));
    this.#zoomOut.setAttribute("aria-disabled", String(this.#chosenZoom === 1));
  }

  /** @param {Framing} framing */
  #draw(framing) {
    this.#drawn = framing;
    setViewBox(this.#overlay.picture, this.#viewBox(framing));
    this.#board.classList.toggle("zoomed", framing.zoom > 1 || this.isZoomed);
    if (framing === this.#framing) this.#board.classList.remove("gliding");
  }

  /** @param {Framing} framing */
  #viewBox(framing) {
    return (framing.zoom === 1 ? this.#overlay.box : this.#viewport.box(framing)).join(" ");
  }
}

/**
 * A browser draws the whole picture anew when this attribute is set, even to the value that it has.
 * @param {SVGSVGElement} picture
 * @param {string} box
 */
function setViewBox(picture, box) {
  if (picture.getAttribute("viewBox") !== box) picture.setAttribute("viewBox", box);
}
