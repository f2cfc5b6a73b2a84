/** The editor for set-ups of Entengrütze: animals are dragged, or picked up and put down. */

import { art, find, html, picture, svg } from "../../../pages/scripts/dom.js";
import { Editor, fetchMaterials } from "../../../pages/scripts/editor/editor.js";
import { listen } from "../../../pages/scripts/editor/input.js";
import { ARROWS, JUMPS, jumpFrom } from "../../../pages/scripts/editor/keys.js";
import { t } from "../../../pages/scripts/words.js";
import * as edit from "./draft.js";

/** @import { Point } from "../../../pages/scripts/editor/geometry.js" */
/** @import { Absent, Animal, Setup, Team } from "./draft.js" */
/** @typedef {Point & {id: string, name: string}} Field */
/** @typedef {{even: boolean, seats: {name: string, discs: string, sums: string[]}[]}} Look */

/** @type {{absent: Absent[]}} */
const NOBODY_ABSENT = { absent: [] };

/**
 * @type {{maxBytes: number, first: Setup, usual: Team[], box: number[], pond: string, fields: Field[], spacing: number,
 *   animals: Record<string, {name: string, markup: string}>[]}}
 */
const materials = await fetchMaterials();
const { spacing } = materials;
const fields = new Map(materials.fields.map((field) => [field.id, field]));
const canvas = find("#picture", SVGSVGElement);
const counts = [...find("#players").querySelectorAll("input")];
const pieces = svg("g", {});

/** @type {Animal | null} */
let held = null;
/** @type {Point | null} where the held animal is, during a drag */
let carried = null;
let cursor = materials.fields[0];

/** @type {Editor<Setup, Look, typeof NOBODY_ABSENT>} */
const editor = new Editor(materials, {
  draw,
  takeArt,
  fileName: () => t("my-set-up"),
  extras: NOBODY_ABSENT,
  carryOver: () => NOBODY_ABSENT,
});

/** @returns {(Animal & {field: Field})[]} */
function animals() {
  return edit.animals(editor.draft).map((animal) => ({ ...animal, field: /** @type {Field} */ (fields.get(animal.id)) }));
}

/** @param {Point} at */
function fieldAt(at) {
  return materials.fields.find(({ x, y }) => Math.max(Math.abs(x - at.x), Math.abs(y - at.y)) <= spacing / 2);
}

/** @param {Field | undefined} field */
const animalOn = (field) => edit.animalOn(editor.draft, field?.id);

/** @param {Animal} animal */
const artOf = ({ seat, colour }) => materials.animals[seat][colour];

/** @param {Animal} animal */
const isHeld = ({ seat, colour }) => held?.seat === seat && held.colour === colour;

/** @param {Field | undefined} field */
function putDown(field) {
  const animal = held;
  held = null;
  carried = null;
  // Undo may have taken the held animal's seat away.
  if (animal && field && animal.seat in editor.draft.animals) {
    cursor = field;
    editor.commit(edit.moved(editor.draft, animal, field.id), `${field.name}: ${artOf(animal).name}`);
  }
  editor.redraw();
}

/** @param {Point} at */
function tap(at) {
  const field = fieldAt(at);
  if (held) return putDown(field);
  cursor = field ?? cursor;
  held = animalOn(field) ?? null;
  if (held) editor.say(t("Picked up: {animal}. Choose its field.", { animal: artOf(held).name }));
  editor.redraw();
}

/** @param {Field | undefined} field */
function moveCursor(field) {
  cursor = field ?? cursor;
  const animal = animalOn(cursor);
  editor.say(animal ? `${cursor.name}: ${artOf(animal).name}` : cursor.name);
}

/** @param {1 | -1} by */
function jump(by) {
  const all = animals();
  const here = all.findLastIndex(({ field }) => field === cursor);
  moveCursor(jumpFrom(all, here, by).field);
}

listen(find("#viewport"), canvas, {
  grabs: (at) => animalOn(fieldAt(at)) !== undefined,
  tap,
  drag(from, to) {
    held = animalOn(fieldAt(from)) ?? null;
    carried = to;
    editor.redraw();
  },
  drop: (to) => putDown(to ? fieldAt(to) : undefined),
  key({ key }) {
    const way = ARROWS[key];
    const by = JUMPS[key];
    if (way) moveCursor(fieldAt({ x: cursor.x + way.x * spacing, y: cursor.y + way.y * spacing }));
    else if (key === "Enter" || key === " ") tap(cursor);
    else if (by) jump(by);
    else if (key === "Escape") held = null;
    else return false;
    editor.redraw();
    return true;
  },
});

/**
 * @param {Point | undefined} field
 * @param {string} kind
 */
function frame(field, kind) {
  const side = spacing * 0.92;
  if (!field) return "";
  return svg("rect", {
    class: kind,
    x: field.x - side / 2,
    y: field.y - side / 2,
    width: side,
    height: side,
    rx: 16,
    "stroke-width": 8,
  });
}

function draw() {
  const all = animals().sort((a, b) => Number(isHeld(a)) - Number(isHeld(b)) || a.field.y - b.field.y);
  const marked = editor.remarks.flatMap(({ marks }) => marks);
  pieces.replaceChildren(
    ...marked.map((id) => svg("g", { class: "mark severe", "data-mark": id }, frame(fields.get(id), "ring"))),
    frame(carried ? fieldAt(carried) : all.find(isHeld)?.field, "selection"),
    ...all.map((animal) => {
      const crowd = all.filter(({ field }) => field === animal.field);
      const beside = { x: animal.field.x + (crowd.indexOf(animal) - (crowd.length - 1) / 2) * 40, y: animal.field.y };
      const size = isHeld(animal) ? 1.2 : crowd.length > 1 ? 0.7 : 0.95;
      const drawn = art(artOf(animal).markup, (isHeld(animal) && carried) || beside, size);
      drawn.dataset.animal = `${animal.seat}-${animal.colour}`;
      return drawn;
    }),
    frame(cursor, "cursor"),
  );
  for (const count of counts) count.checked = Number(count.value) === editor.draft.options.players;
}

/** @param {Look} look */
function takeArt({ even, seats }) {
  find("#uneven").hidden = even;
  find("#seats").replaceChildren(
    ...seats.map(({ name, discs, sums }) =>
      html(
        "li",
        {},
        picture(discs),
        html("p", {}, html("strong", {}, name), ...sums.map((sum) => html("span", {}, sum))),
      ),
    ),
  );
}

find("#players").addEventListener("change", () => {
  const players = Number(counts.find(({ checked }) => checked)?.value);
  held = null;
  const { setup, absent } = edit.withPlayers(editor.draft, players, materials.usual, editor.extras.absent);
  editor.commit(setup, "", { absent });
});

find("#usual").addEventListener("click", () => {
  editor.commit({ ...editor.draft, animals: materials.usual.slice(0, editor.draft.options.players) }, "", NOBODY_ABSENT);
});

canvas.setAttribute("viewBox", materials.box.join(" "));
canvas.replaceChildren(art(materials.pond, { x: 0, y: 0 }), pieces);
editor.start();
