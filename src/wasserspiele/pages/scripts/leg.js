/** The page of one leg of a voyage. The browser keeps the crew from one leg to the next. */

import { find } from "./dom.js";
import "./fresh.js";
import { ask, deliverAndGo, messageOf } from "./http.js";
import { offerKit } from "./kit-order.js";
import { recall, remember } from "./storage.js";

const form = find("#crew", HTMLFormElement);
const { game = "", leg = "" } = form.dataset;
const path = `/ui/voyages/${game}/${leg}`;
const key = `crew:${game}`;
const size = /** @type {RadioNodeList} */ (form.elements.namedItem("players"));
const members = [...form.querySelectorAll(".member")].map((row) => ({
  row,
  kind: find("select", HTMLSelectElement, row),
  name: find("input", HTMLInputElement, row),
}));

function restore() {
  try {
    const kept = JSON.parse(recall(key) ?? "");
    size.value = String(kept.players);
    members.forEach(({ kind, name }, seat) => {
      if ([...kind.options].some((option) => option.value === kept.seats[seat].kind)) kind.value = kept.seats[seat].kind;
      name.value = kept.seats[seat].name ?? "";
    });
  } catch {
    // Without a crew that can be read, the usual one stays.
  }
}

function show() {
  members.forEach(({ row, kind, name }, seat) => {
    row.toggleAttribute("hidden", seat >= Number(size.value));
    name.hidden = kind.value !== "human";
  });
  for (const part of form.querySelectorAll("[data-players]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-players") !== size.value);
  }
}

form.addEventListener("input", () => {
  const seats = members.map(({ kind, name }) => ({ kind: kind.value, name: name.value }));
  remember(key, JSON.stringify({ version: 1, players: Number(size.value), seats }));
  show();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = form.querySelector("button");
  if (!button) return;
  const notice = find("[role=alert]", HTMLElement, form);
  const seats = members.slice(0, Number(size.value)).map(({ kind, name }) => ({ kind: kind.value, name: name.hidden ? "" : name.value }));
  notice.textContent = "";
  deliverAndGo(`${path}/tables`, { seats }, button).catch((error) => (notice.textContent = messageOf(error)));
});

const kit = document.querySelector("#kit");
if (kit instanceof HTMLFormElement) offerKit(kit, game, () => ask(`${path}/start?players=${size.value}`));

restore();
show();
