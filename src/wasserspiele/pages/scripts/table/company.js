/** Reactions, and pointing at a field. */

import { find, present, svg } from "../dom.js";

/** @import { Stage } from "../stage/stage.js" */
/** @import { Gesture, Place, Point } from "../types.js" */
/** @import { Connection } from "./connection.js" */

const SHOWN_MS = 5000;

/** @type {Map<string, {timer: number, remove: () => void}>} */
const shown = new Map();

/**
 * @param {Stage} stage
 * @param {Connection} connection
 * @param {Place[]} places
 * @param {() => boolean} isDeciding then a tap on the board is a move
 */
export function offerGestures(stage, connection, places, isDeciding) {
  const dialog = find("#reactions", HTMLDialogElement);
  find('[data-tool="react"]').addEventListener("click", () => present(dialog));
  dialog.addEventListener("submit", ({ submitter }) => {
    const { reaction, point } = submitter?.dataset ?? {};
    if (reaction) connection.say({ reaction });
    if (point !== undefined) connection.say({ place: find("select", HTMLSelectElement, dialog).selectedIndex });
  });
  const point = (/** @type {MouseEvent} */ event) => {
    const place = stage.overlay.nearest(event, places);
    if (place && connection.known.may.react && !connection.known.offer && !isDeciding()) {
      connection.say({ place: places.indexOf(place) });
    }
  };
  stage.overlay.element.addEventListener("click", point, true);
}

/**
 * @param {Stage} stage
 * @param {Gesture} gesture
 */
export function showGesture(stage, { seat, text, said, at }) {
  const key = `${seat} ${Boolean(at)}`;
  clearTimeout(shown.get(key)?.timer);
  shown.get(key)?.remove();
  const remove = at ? pin(stage, seat, at) : bubble(stage, seat, said);
  shown.set(key, { timer: setTimeout(remove, SHOWN_MS), remove });
  stage.announce(text);
}

/**
 * @param {Stage} stage
 * @param {number} seat
 * @param {string} said
 */
function bubble(stage, seat, said) {
  const element = find(".bubble", HTMLElement, stage.seats[seat]);
  element.textContent = said;
  return () => element.replaceChildren();
}

/**
 * @param {Stage} stage
 * @param {number} seat
 * @param {Point} at
 */
function pin(stage, seat, at) {
  const face = svg("svg", { x: -8, y: -30, width: 16, height: 16 }, stage.portrait(seat));
  const shape = svg("path", { d: "M0-3L-8-16A10 10 0 1 1 8-16z" });
  const mark = stage.overlay.mark(at, { class: "pin" }, svg("circle", { r: 11 }), shape, face);
  stage.overlay.effects.append(mark);
  return () => mark.remove();
}
