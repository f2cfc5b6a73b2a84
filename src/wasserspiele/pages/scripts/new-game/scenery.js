/** The obstacles that a table ticks, and those that it names itself. */

import { find } from "../dom.js";

/** @import { Input } from "./input.js" */

/**
 * @param {HTMLElement} box
 * @param {string} name
 */
function tick(box, name) {
  const tiles = find(".tiles", HTMLElement, box);
  const known = [...tiles.querySelectorAll("label")].find((tile) => tile.textContent?.trim() === name);
  const tile = known ?? find("label", HTMLElement, document.importNode(find("template", HTMLTemplateElement, box).content, true));
  Object.assign(find("input", HTMLInputElement, tile), { checked: true, value: name });
  if (known) return;
  find("bdi", HTMLElement, tile).textContent = name;
  tiles.append(tile);
}

/**
 * An unticked name keeps its tile, so that a slip can be undone.
 * @param {HTMLElement} box
 * @param {Input} entered
 */
function read(box, entered) {
  const ticks = [...find(".tiles", HTMLElement, box).querySelectorAll("input")];
  const own = ticks.filter((each) => !each.dataset.scenery);
  entered.unticked = ticks.flatMap((each) => (each.checked ? [] : (each.dataset.scenery ?? [])));
  entered.own_scenery = own.filter((each) => each.checked).map((each) => each.value);
  const adding = find(".adding", HTMLElement, box);
  adding.hidden = own.length >= Number(adding.dataset.most);
}

/**
 * @param {HTMLElement} box
 * @param {Input} entered
 */
export function show(box, entered) {
  for (const tile of box.querySelectorAll(".own")) tile.remove();
  find(".adding input", HTMLInputElement, box).value = "";
  for (const each of find(".tiles", HTMLElement, box).querySelectorAll("input")) {
    each.checked = !entered.unticked.includes(each.dataset.scenery ?? "");
  }
  for (const name of entered.own_scenery) tick(box, name);
  read(box, entered);
}

/**
 * @param {HTMLElement} box
 * @param {Input} entered
 * @param {() => void} changed
 */
export function listen(box, entered, changed) {
  const field = find(".adding input", HTMLInputElement, box);

  function tell() {
    read(box, entered);
    changed();
  }

  function add() {
    const name = field.value.trim();
    field.value = "";
    if (!name) return;
    tick(box, name);
    tell();
  }

  show(box, entered);
  find(".tiles", HTMLElement, box).addEventListener("input", tell);
  find(".adding button", HTMLElement, box).addEventListener("click", () => {
    add();
    field.focus();
  });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    add();
  });
  // A name that was typed but not added is meant too.
  field.form?.addEventListener("submit", add);
}
