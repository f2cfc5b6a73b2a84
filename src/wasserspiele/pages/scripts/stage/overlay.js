/** What the page adds to the board: routes and rings under the pieces; signs, counts and flashes over them. */

import { find, svg } from "../dom.js";
import { motion, pause } from "./pace.js";
import { isInside, nearest } from "./pickable.js";

/** @import { Point } from "../types.js" */
/** @import { Box } from "./framing.js" */

/** A tap may miss by this much, however small the fields are. */
const FINGER_PIXELS = 26;

export class Overlay {
  /** @type {Box[]} */
  #largeFields;

  /** @param {HTMLElement} stage */
  constructor(stage) {
    const board = find(".picture > svg", SVGSVGElement, stage);
    this.picture = board;
    /** The whole board, in its own units. */
    this.box = /** @type {Box} */ (board.getAttribute("viewBox")?.split(" ").map(Number));
    this.element = find(".overlay", SVGSVGElement, stage);
    /** The radius of a field. Marks are drawn for a radius of 10, and scaled. */
    this.reach = Number(stage.dataset.reach);
    stage.style.setProperty("--reach", String(this.reach));
    this.#largeFields = JSON.parse(stage.dataset.largeFields ?? "");
    const under = () => find(".underlay", SVGGElement, board).appendChild(svg("g"));
    const over = () => this.element.appendChild(svg("g", { "aria-hidden": "true" }));
    /** The last move. */
    this.trail = under();
    /** The move that is being considered. */
    this.plan = under();
    this.rings = under();
    /** The coach's best moves. */
    this.advice = over();
    this.targets = this.element.appendChild(svg("g"));
    this.counts = over();
    this.effects = over();
  }

  /**
   * A group at a point of the board, scaled so that a field has the radius 10.
   * @param {Point} at
   * @param {import("../dom.js").Attributes} attributes
   * @param {import("../dom.js").Child[]} children
   */
  mark([x, y], attributes, ...children) {
    return svg("g", { transform: `translate(${x} ${y}) scale(${this.reach / 10})`, ...attributes }, ...children);
  }

  /**
   * A route, as an arrow to the edge of its last field.
   * @param {Point[]} route
   * @param {string} kind its class
   */
  route(route, kind) {
    const points = route.map(([x, y]) => [(10 * x) / this.reach, (10 * y) / this.reach]);
    const last = points[points.length - 1];
    const before = points[points.length - 2] ?? points[0];
    const angle = Math.atan2(last[1] - before[1], last[0] - before[0]);
    const short = Math.min(12, Math.hypot(last[0] - before[0], last[1] - before[1]) * 0.55);
    const tip = [last[0] - short * Math.cos(angle), last[1] - short * Math.sin(angle)];
    const d = `M${[...points.slice(0, -1), tip].join("L")}`;
    return this.mark(
      [0, 0],
      { class: `route ${kind}` },
      svg("path", { d, class: "edge" }),
      svg("path", { d, class: "line" }),
      svg("path", { d: "M-2.5-3.8L3 0-2.5 3.8z", class: "head", transform: `translate(${tip}) rotate(${(angle * 180) / Math.PI})` }),
      svg("circle", { cx: points[0][0], cy: points[0][1], r: 3.2, class: "foot" }),
    );
  }

  /**
   * The number of a step, at its field. A field that the route visits again shows each number beside the last.
   * @param {Point[]} route
   * @param {number} step
   */
  count(route, step) {
    const visits = route.slice(1, step).filter((point) => String(point) === String(route[step])).length;
    const badge = svg("g", { transform: `rotate(${visits * 65}) translate(-7 -7) rotate(${visits * -65})` });
    badge.append(svg("g", { class: "number" }, svg("circle", { r: 4.6 }), svg("text", {}, String(step))));
    return this.mark(route[step], { class: "count" }, badge);
  }

  /** @param {string} markup elements from the server, in the board's units */
  async flash(markup) {
    const shown = this.effects.appendChild(svg("g"));
    shown.innerHTML = markup;
    await pause(950);
    await motion(300, (progress) => shown.setAttribute("opacity", String(1 - progress)));
    shown.remove();
  }

  /** @param {Point} point */
  largeFieldAt(point) {
    return this.#largeFields.find((box) => isInside(point, box));
  }

  /**
   * @param {{clientX: number, clientY: number}} pointer
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    return [x, y];
  }

  /**
   * The thing on the board that a click means, if any. A finger need not be exact.
   * @template {{at: Point}} T
   * @param {MouseEvent} event
   * @param {T[]} things the first wins a tie
   * @param {number} [pixels] by how much it may miss
   */
  nearest(event, things, pixels = FINGER_PIXELS) {
    const point = this.pointOf(event);
    const box = this.largeFieldAt(point);
    const reach = Math.max(this.reach * 1.15, pixels / (this.element.getScreenCTM()?.a ?? 1));
    return nearest(things, point, reach, box && { box, radius: this.reach });
  }
}
