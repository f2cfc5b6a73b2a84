/** A board in the making, put together from the server's art. */

import { art, svg } from "../../../pages/scripts/dom.js";
import { distance } from "../../../pages/scripts/editor/geometry.js";
import { BOAT, links, overhangs, placeAt, places } from "./draft.js";

/** @import { Remark } from "../../../pages/scripts/types.js" */
/** @import { Point } from "../../../pages/scripts/editor/geometry.js" */
/** @import { Place, Sea } from "./draft.js" */
/** @import { Tracing } from "./photo.js" */
/** @typedef {{markup: string, box: number[]}} Hull a boat, and its left, top, right and bottom from its own point */
/** @typedef {{water: string, hull: Hull, radius: number}} Look the art that depends on the whole board */
/** @typedef {{field: string, spot: string, rope: string, dinghy: Hull}} Parts drawn for a field of radius 10 */

export class SeaPicture {
  #canvas;
  #parts;
  #look;
  /** @type {Sea | null} */
  #sea = null;
  /** @type {string | null} */
  #photoUrl = null;
  #water = svg("g", {});
  #photo = svg("image", { class: "photo", display: "none" });
  #board = svg("g", { class: "drawn" });
  #marks = svg("g", {});

  /**
   * @param {SVGSVGElement} canvas
   * @param {Parts} parts
   * @param {Look} look
   */
  constructor(canvas, parts, look) {
    this.#canvas = canvas;
    this.#parts = parts;
    this.#look = look;
    this.#water.innerHTML = look.water;
    canvas.replaceChildren(this.#water, this.#photo, this.#board, this.#marks);
  }

  get radius() {
    return this.#look.radius;
  }

  /** Over a photo the boat is small, so that it hides no fields. */
  get #hull() {
    return this.#canvas.classList.contains("tracing") ? this.#parts.dinghy : this.#look.hull;
  }

  /** @param {Look} look */
  takeArt(look) {
    if (look.water !== this.#look.water) this.#water.innerHTML = look.water;
    this.#look = look;
    this.#sea = null;
  }

  /**
   * @param {string | null} url
   * @param {number} opacity
   * @param {Sea} sea
   * @param {Tracing} tracing
   */
  showPhoto(url, opacity, { size }, { turns, fitted }) {
    const [across, down] = fitted ?? size;
    const [width, height] = turns % 2 ? [down, across] : [across, down];
    const transform = `translate(${size[0] / 2} ${size[1] / 2}) scale(${size[0] / across} ${size[1] / down}) rotate(${90 * turns})`;
    const attributes = { x: -width / 2, y: -height / 2, width, height, transform, opacity, display: url ? "inline" : "none" };
    for (const [name, value] of Object.entries(attributes)) this.#photo.setAttribute(name, String(value));
    if (url === this.#photoUrl) return;
    this.#photoUrl = url;
    if (url) this.#photo.setAttribute("href", url);
    this.#canvas.classList.toggle("tracing", Boolean(url));
    this.#sea = null;
  }

  /**
   * @param {Sea} sea
   * @param {Point} at
   * @param {number} reach in radii
   * @returns {string | null} the id of the field or boat there
   */
  placeAt(sea, at, reach = 1.1) {
    return placeAt(sea, at, this.radius * reach, this.#hull.box);
  }

  /**
   * @param {Sea} sea
   * @param {Remark[]} remarks
   * @param {{selected: string | null, cursor: Point, pulled: Point | null}} tools `pulled` is the loose end of a path
   */
  draw(sea, remarks, { selected, cursor, pulled }) {
    if (sea !== this.#sea) this.#drawBoard(sea);
    const byId = places(sea);
    const chosen = byId.get(selected ?? "");
    const r = this.radius;
    /** @type {Map<string, boolean>} */
    const marked = new Map([...remarks].reverse().flatMap(({ marks, severe }) => marks.map((id) => [id, severe])));
    this.#marks.replaceChildren(
      ...[...marked].flatMap(([id, severe]) => {
        const place = byId.get(id);
        return place ? [this.#warning(place, severe)] : [];
      }),
      chosen ? this.#outline(chosen, "selection") : "",
      chosen && pulled ? svg("path", { class: "pulled", d: segment(chosen, pulled), "stroke-width": r / 5 }) : "",
      art('<path class="cursor" d="M-13 0h8M5 0h8M0-13v8M0 5v8M0 0h0"/>', cursor, r / 10),
    );
  }

  /** @param {Sea} sea */
  #drawBoard(sea) {
    this.#sea = sea;
    const [width, height] = sea.size;
    const unit = this.radius / 10;
    const view = overhangs(sea) ? around(sea, 2 * this.radius) : [0, 0, width, height];
    this.#canvas.setAttribute("viewBox", view.join(" "));
    this.#canvas.parentElement?.style.setProperty("--shape", String(view[2] / view[3]));
    const ropes = art(this.#parts.rope, { x: 0, y: 0 }, unit);
    const course = links(sea).map(([from, to]) => segment(from, to, 1 / unit));
    for (const strand of ropes.querySelectorAll("path")) strand.setAttribute("d", course.join(""));
    const fields = sea.fields.map((field) => {
      const number = sea.spots.indexOf(field.id) + 1;
      const drawn = art(number ? this.#parts.spot : this.#parts.field, field, unit);
      for (const text of drawn.querySelectorAll("text")) {
        text.textContent = String(number || field.id);
        if (text.textContent.length > (number ? 2 : 4)) text.setAttribute("textLength", "14");
        text.setAttribute("lengthAdjust", "spacingAndGlyphs");
      }
      drawn.dataset.field = field.id;
      return drawn;
    });
    const boat = art(this.#hull.markup, sea.boat);
    boat.dataset.field = BOAT;
    this.#board.replaceChildren(ropes, boat, ...fields);
  }

  /**
   * @param {Place} place
   * @param {string} kind
   */
  #outline({ id, x, y }, kind) {
    const r = this.radius * 1.18;
    const [left, top, right, bottom] = id === BOAT ? this.#hull.box : [-r, -r, r, r];
    const box = { x: x + left, y: y + top, width: right - left, height: bottom - top };
    return svg("rect", { class: kind, ...box, rx: r, "stroke-width": r / 6 });
  }

  /**
   * @param {Place} place
   * @param {boolean} severe
   */
  #warning(place, severe) {
    const r = this.radius;
    const corner = place.id === BOAT ? { x: 0, y: this.#hull.box[3] } : { x: 0.85 * r, y: -0.85 * r };
    const sign = severe ? '<circle r="4.6"/>' : '<path d="M0-5.8L5.6 4H-5.6z"/>';
    const badge = art(
      `${sign}<path class="bang" d="M0-2.2v2.4M0 2.4h0"/>`,
      { x: place.x + corner.x, y: place.y + corner.y },
      r / 10,
    );
    return svg(
      "g",
      { class: severe ? "mark severe" : "mark", "data-mark": place.id },
      this.#outline(place, "ring"),
      badge,
    );
  }
}

/**
 * A view of the sheet and of all that lies beyond it.
 * @param {Sea} sea
 * @param {number} margin
 */
function around(sea, margin) {
  const all = [...places(sea).values(), { x: 0, y: 0 }, { x: sea.size[0], y: sea.size[1] }];
  const xs = all.map(({ x }) => x);
  const ys = all.map(({ y }) => y);
  const left = Math.min(...xs) - margin;
  const top = Math.min(...ys) - margin;
  return [left, top, Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
}

/**
 * @param {Point} from
 * @param {Point} to
 */
function segment(from, to, scale = 1) {
  return distance(from, to) ? `M${from.x * scale} ${from.y * scale}L${to.x * scale} ${to.y * scale}` : "";
}
