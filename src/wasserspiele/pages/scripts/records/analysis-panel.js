/** What the analysis board shows beside the stage: where one is, the chances, the best moves, and the line so far. */

import { find, html, picture, svg } from "../dom.js";
import { t } from "../words.js";

/** @import { Stage } from "../stage/stage.js" */
/** @import { Choice, Point, Suggestion } from "../types.js" */
/** @import { Position } from "./variations.js" */

/** A click follows the lifting of a finger within this time. */
const CLICK_MS = 100;
const CORNERS = ["6 -6", "7 6", "-7 6"];

export class AnalysisPanel {
  #stage;
  #outlook = find(".outlook");
  #best = find(".best");
  #line = find(".tried");
  /** Ends when no pointer is down on one of the best moves. */
  released = Promise.resolve();

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#best.addEventListener("pointerdown", () => {
      this.released = new Promise((resolve) => {
        for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(resolve, CLICK_MS), { once: true });
      });
    });
  }

  /**
   * @param {Position} position
   * @param {(position: Position) => void} visit
   */
  showLine(position, visit) {
    const { line, moves, ply } = position;
    const word = t("Step");
    const where = `${word} ${ply}`;
    find(".where").replaceChildren(html("span", {}, `${word} `), moves.length ? `${ply} + ${moves.length}` : String(ply));
    this.#stage.element.classList.toggle("off-game", line.length > 1);
    const buttons = line.map((each, number) => {
      const beats = each.origin?.step.beats ?? [];
      const text = beats.find((beat) => beat.text)?.text ?? where;
      const dice = beats[0]?.dice.map((face) => this.#stage.die(face)) ?? [];
      const shown = number ? [String(number), ...(dice.length ? dice : [this.#stage.portrait(beats[0]?.seat ?? null)])] : [where];
      const attributes = { title: text, "aria-label": number ? `${number}. ${text}` : text, "aria-pressed": String(each === position) };
      return button(attributes, () => visit(each), ...shown);
    });
    replaceButtons(this.#line, line.length > 1 ? buttons : []);
  }

  /**
   * The last chances stay, dimmed, until there are new ones.
   * @param {Position["outlook"]} outlook
   */
  showChances(outlook) {
    this.#outlook.classList.toggle("stale", !outlook);
    if (!outlook) return;
    const { summary, percents } = outlook;
    this.#outlook.setAttribute("aria-label", summary);
    this.#outlook.title = summary;
    if (!percents.length) return this.#outlook.replaceChildren(html("div", {}, summary));
    for (const [seat, percent] of percents.entries()) {
      const share = this.#outlook.children[seat] ?? this.#outlook.appendChild(html("div"));
      share.replaceChildren(this.#stage.portrait(seat), t("{percent}%", { percent }));
      /** @type {HTMLElement} */ (share).style.flexGrow = String(percent);
    }
  }

  /**
   * @param {(Suggestion & {choice: Choice})[]} best
   * @param {(suggestion: Suggestion, byFinger: boolean) => void} pick
   */
  showBest(best, pick) {
    const buttons = best.map((suggestion, index) => {
      const { choice, gap, reason } = suggestion;
      const markup = choice.move?.picture;
      const parts = [html("b", { class: "rank" }, String(index + 1)), markup && picture(markup)];
      parts.push(html("span", { class: choice.move ? "phrase" : "label" }, choice.move ? choice.phrase : choice.label), html("span", { class: "gap" }, gap));
      let byFinger = false;
      const made = button({ "data-best": choice.action, title: reason }, (event) => pick(suggestion, byFinger && event.detail > 0), ...parts);
      made.addEventListener("pointerdown", ({ pointerType }) => (byFinger = pointerType !== "mouse"));
      return made;
    });
    this.showInPlaceOfBest(...buttons);
    this.#drawArrows(best.map(({ choice }) => choice.move?.route));
  }

  /** @param {(Point[] | undefined)[]} routes of the best moves, as far as they are made on the board */
  #drawArrows(routes) {
    const { overlay } = this.#stage;
    for (const [index, route] of routes.entries()) {
      if (!route) continue;
      const end = route[route.length - 1];
      // Moves that end on one field each get a corner of their own for their number.
      const sharing = routes.slice(0, index).filter((other) => String(other?.at(-1)) === String(end)).length;
      const badge = svg("g", { class: "number" }, svg("circle", { r: 4.6 }), svg("text", {}, String(index + 1)));
      const corner = svg("g", { transform: `translate(${CORNERS[sharing]})` }, badge);
      overlay.advice.prepend(overlay.route(advanced(route, overlay.reach), index ? "advised" : "advised first"));
      overlay.advice.append(overlay.mark(end, { class: "count advised" }, corner));
    }
  }

  /** @param {HTMLElement[]} parts */
  showInPlaceOfBest(...parts) {
    this.#stage.overlay.advice.replaceChildren();
    replaceButtons(this.#best, parts, this.#stage.turnPanel);
  }
}

/**
 * @param {import("../dom.js").Attributes} attributes
 * @param {(event: MouseEvent) => void} pressed
 * @param {import("../dom.js").Child[]} children
 */
export function button(attributes, pressed, ...children) {
  const made = html("button", attributes, ...children);
  made.addEventListener("click", pressed);
  return made;
}

/**
 * The focus stays at its place in the row, if there is still a button.
 * @param {HTMLElement} row
 * @param {HTMLElement[]} parts
 * @param {HTMLElement} [otherwise] what gets it if not
 */
function replaceButtons(row, parts, otherwise) {
  const focused = [...row.children].findIndex((each) => each === document.activeElement);
  row.replaceChildren(...parts);
  if (focused >= 0) (parts[focused]?.matches("button") ? parts[focused] : otherwise)?.focus({ preventScroll: true });
}

/**
 * An arrow stops at the edge of its last field. Along this route it leaves the piece in view, and reaches into the field.
 * @param {Point[]} route
 * @param {number} reach the radius of a field
 */
function advanced(route, reach) {
  if (route.length < 2) return route;
  const [before, last] = route.slice(-2);
  return [shifted(route[0], route[1], 0.7 * reach), ...route.slice(1, -1), shifted(last, before, -reach)];
}

/**
 * @param {Point} from
 * @param {Point} towards
 * @param {number} distance
 * @returns {Point}
 */
function shifted([x, y], towards, distance) {
  const angle = Math.atan2(towards[1] - y, towards[0] - x);
  return [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
}
