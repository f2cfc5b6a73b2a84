/** The scale of faces on which a bot's strength is set. */

import { find } from "../dom.js";

/** @type {import("../types.js").Ladder} */
const { rungs, usual } = JSON.parse(find("#new-game").dataset.ladder ?? "");

export const USUAL_BOT = usual;

/** @param {string} kind of a seat, which has no rung if a person plays it */
export const rungOf = (kind) => rungs.find((rung) => rung.kind === kind);

/** @param {number} number */
export const kindAt = (number) => rungs.find((rung) => rung.number === number)?.kind ?? usual;

/**
 * @param {Element} row a seat's
 * @param {string} kind
 */
export function showLadder(row, kind) {
  const [ladder, rung] = [row.querySelector(".ladder"), rungOf(kind)];
  ladder?.toggleAttribute("hidden", !rung);
  if (!ladder || !rung) return;
  const slider = find("input", HTMLInputElement, ladder);
  slider.valueAsNumber = rung.number;
  slider.setAttribute("aria-valuetext", `${rung.title}. ${rung.line}`);
  ladder.querySelectorAll("svg").forEach((face, index) => face.classList.toggle("chosen", index + 1 === rung.number));
  find("b", HTMLElement, ladder).textContent = rung.title;
  find("small", HTMLElement, ladder).textContent = rung.line;
}
