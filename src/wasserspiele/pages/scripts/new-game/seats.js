/** Who sits where, under which name and with which look. */

import { find } from "../dom.js";
import { USUAL_BOT, kindAt, rungOf, showLadder } from "./ladder.js";

/** @typedef {import("./input.js").Seat} Seat */

/** @param {HTMLFormElement} form */
const rows = (form) => [...form.querySelectorAll(".seat")];

/** @param {Element} row */
const nameField = (row) => find("[data-part=name]", HTMLInputElement, row);

/**
 * @param {HTMLFormElement} form
 * @param {Seat[]} seats
 * @param {() => void} changed
 */
export function listen(form, seats, changed) {
  rows(form).forEach((row, number) => {
    const seat = seats[number];
    nameField(row).value = seat.name;
    // The browser may remember a custom bot, `module:Class`, that this host does not offer.
    const offered = [...row.querySelectorAll("option")].some(({ value }) => value === seat.kind);
    if (seat.kind.includes(":") && !offered) seat.kind = USUAL_BOT;
    // A tap on a slider's track does not move it on an iPhone, so the faces take the taps themselves.
    row.querySelector(".rungs")?.addEventListener("click", (event) => {
      const { clientX, detail } = /** @type {MouseEvent} */ (event);
      const faces = [...row.querySelectorAll(".rungs svg")];
      if (!detail) return;
      seat.kind = kindAt(Math.max(faces.filter((face) => face.getBoundingClientRect().left <= clientX).length, 1));
      changed();
    });
    row.addEventListener("input", (event) => {
      const { dataset, value } = /** @type {HTMLInputElement} */ (event.target);
      const holder = dataset.part === "look" && seats.find((other) => other.look === value);
      if (holder) holder.look = seat.look;
      if (dataset.part === "level") seat.kind = kindAt(Number(value));
      else if (dataset.part === "kind" && value === "bot") seat.kind = seats.find(({ kind }) => rungOf(kind))?.kind ?? USUAL_BOT;
      else Object.assign(seat, { [dataset.part ?? ""]: value });
      changed();
    });
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {Seat[]} seats
 * @param {number} players
 */
export function show(form, seats, players) {
  rows(form).forEach((row, number) => {
    const { kind, name, look } = seats[number];
    const picked = find(`[value="${look}"]`, HTMLInputElement, row);
    const player = find("select", HTMLSelectElement, row);
    picked.checked = true;
    player.value = rungOf(kind) ? "bot" : kind;
    const unnamed = rungOf(kind)?.name ?? player.selectedOptions[0]?.dataset.name ?? picked.dataset.name ?? "";
    showLadder(row, kind);
    const field = Object.assign(nameField(row), { placeholder: unnamed, disabled: kind === "open" });
    if (field !== document.activeElement) field.value = field.disabled ? "" : name;
    const portrait = picked.parentElement?.querySelector("use")?.href.baseVal ?? "";
    for (const part of form.querySelectorAll(`[data-seat="${number}"]`)) {
      part.toggleAttribute("hidden", number >= players);
      part.querySelector(".who use")?.setAttribute("href", portrait);
      part.querySelector(".who bdi")?.replaceChildren(field.value.trim() || unnamed);
    }
  });
  find("#inviting").hidden = !seats.slice(0, players).some((seat) => seat.kind === "open");
}
