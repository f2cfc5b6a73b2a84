/** How the pieces and fields that can be picked are drawn: a ring under the pieces, and a sign over them. */

import { picture, svg } from "../dom.js";

/** @import { Overlay } from "./overlay.js" */
/** @import { BoardChoice } from "./pickable.js" */
/** @import { Choice, Point } from "../types.js" */

/** @param {Choice} choice as a screen reader says it */
export const spoken = (choice) => [`${choice.label}.`, ...choice.notes].join(" ");

/**
 * @param {Overlay} overlay
 * @param {Point} at
 * @param {string} kind its classes
 */
export function ring(overlay, at, kind) {
  const circles = ["edge", "line"].map((name) => svg("circle", { r: 9.2, class: name }));
  return overlay.mark(at, { class: `ring ${kind}` }, svg("g", {}, ...circles));
}

/**
 * The ring of a field that can be picked. A large field is framed as well.
 * @param {Overlay} overlay
 * @param {Point} at
 * @param {string} kind its classes
 */
export function fieldRing(overlay, at, kind) {
  const box = overlay.largeFieldAt(at);
  const round = ring(overlay, at, kind);
  if (!box) return round;
  const [x, y, width, height] = box.map((value) => (10 * value) / overlay.reach);
  const frames = ["edge", "line"].map((name) => svg("rect", { x, y, width, height, rx: 9, class: name }));
  return svg("g", {}, overlay.mark([0, 0], { class: `ring large ${kind}` }, ...frames), round);
}

/** @param {Choice} choice */
export const toneOf = (choice) => (choice.refused ? "refused" : choice.tone);

/**
 * The button of a field. Its sign steps aside if something stands there.
 * @param {Overlay} overlay
 * @param {Point} at
 * @param {BoardChoice} choice
 * @param {boolean} occupied
 */
export function target(overlay, at, choice, occupied) {
  const attributes = {
    class: `target ${toneOf(choice)}`,
    "data-action": choice.action,
    role: "button",
    tabindex: 0,
    "aria-label": spoken(choice),
    "aria-disabled": choice.refused && "true",
  };
  const aside = choice.picture ? "translate(-10.5 -10.5)" : "translate(-7 -8)";
  const sign = svg("g", { "aria-hidden": "true", transform: occupied && aside }, signOf(choice));
  return overlay.mark(at, attributes, svg("circle", { r: 9, class: "area" }), sign);
}

/** @param {Choice} choice */
function signOf({ picture: markup, tag }) {
  if (markup) return svg("svg", { x: -5.5, y: -5.5, width: 11, height: 11 }, picture(markup));
  if (!tag) return svg("circle", { r: 2.6, class: "dot" });
  const width = Math.max(9, 3 + tag.length * 4);
  const shape = svg("rect", { x: -width / 2, y: -4.5, width, height: 9, rx: 4.5 });
  return svg("g", { class: "tag" }, shape, svg("text", {}, tag));
}
