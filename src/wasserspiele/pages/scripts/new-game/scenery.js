/** The scenery that a table ticks, and what it names itself. */

import { find } from "../dom.js";

/**
 * @param {HTMLElement} box
 * @param {import("./input.js").Input} entered
 * @param {() => void} changed
 */
export function listen(box, entered, changed) {
  const tiles = find(".tiles", HTMLElement, box);
  const adding = find(".adding", HTMLElement, box);
  const field = find("input", HTMLInputElement, adding);

  /** An unticked name keeps its tile until the page is left, so that a slip can be undone. */
  function read() {
    const ticks = [...tiles.querySelectorAll("input")];
    const own = ticks.filter((tick) => !tick.dataset.scenery);
    entered.unticked = ticks.flatMap((tick) => (tick.checked ? [] : (tick.dataset.scenery ?? [])));
    entered.own_scenery = own.filter((tick) => tick.checked).map((tick) => tick.value);
    adding.hidden = own.length >= Number(adding.dataset.most);
  }

  /** @param {string} name */
  function tick(name) {
    const known = [...tiles.querySelectorAll("label")].find((tile) => tile.textContent?.trim() === name);
    const tile = known ?? find("label", HTMLElement, document.importNode(find("template", HTMLTemplateElement, box).content, true));
    Object.assign(find("input", HTMLInputElement, tile), { checked: true, value: name });
    if (known) return;
    find("bdi", HTMLElement, tile).textContent = name;
    tiles.append(tile);
  }

  function add() {
    const name = field.value.trim();
    field.value = "";
    if (!name) return;
    tick(name);
    read();
    changed();
  }

  for (const each of tiles.querySelectorAll("input")) each.checked = !entered.unticked.includes(each.dataset.scenery ?? "");
  entered.own_scenery.forEach(tick);
  read();

  tiles.addEventListener("input", () => {
    read();
    changed();
  });
  find("button", HTMLElement, adding).addEventListener("click", () => {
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
