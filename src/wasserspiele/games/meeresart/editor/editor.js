/** The editor for boards of #meeresart: the controls around the picture. */

import { find } from "../../../pages/scripts/dom.js";
import { Editor, fetchMaterials } from "../../../pages/scripts/editor/editor.js";
import { onFile } from "../../../pages/scripts/editor/files.js";
import { distance } from "../../../pages/scripts/editor/geometry.js";
import { listen } from "../../../pages/scripts/editor/input.js";
import { ask, messageOf } from "../../../pages/scripts/http.js";
import { t } from "../../../pages/scripts/words.js";
import * as edit from "./draft.js";
import { Photos, asTaken } from "./photo.js";
import { SeaPicture } from "./picture.js";
import { SeaTools } from "./tools.js";

/** @import { Sea } from "./draft.js" */
/** @import { Tracing } from "./photo.js" */
/** @import { Look, Parts } from "./picture.js" */

const ZOOMS = [1, 1.6, 2.5, 4];

/**
 * @type {{maxBytes: number, first: Sea, shipped: Record<string, Sea>, limits: {fields: number},
 *   look: Look, parts: Parts}}
 */
const materials = await fetchMaterials();
const viewport = find("#viewport");
const canvas = find("#picture", SVGSVGElement);
const [width, height, x, y, spot, opacity] = ["width", "height", "x", "y", "spot", "opacity"].map((id) =>
  find(`#${id}`, HTMLInputElement),
);
const toolButtons = [...find("#tools").querySelectorAll("input")];
const [zoomIn, zoomOut] = ["zoom-in", "zoom-out"].map((id) => find(`#${id}`, HTMLButtonElement));

const picture = new SeaPicture(canvas, materials.parts, materials.look);
const photos = new Photos();
/** @type {Editor<Sea, Look, Tracing>} */
const editor = new Editor(materials, {
  draw,
  takeArt: (look) => picture.takeArt(look),
  fileName: (sea) => sea.name || t("my-sea"),
  extras: asTaken(null),
  releasedExtras: asTaken(photos.current),
  keepOnly: (all) => photos.keepOnly(all.map(({ photo }) => photo)),
  carryOver,
  takesPictures: true,
});
const tools = new SeaTools(editor, picture, materials.limits.fields);
let zoom = 0;

function draw() {
  tools.settle();
  const { sea } = tools;
  const url = photos.use(editor.extras.photo);
  picture.showPhoto(url, opacity.valueAsNumber / 100, sea, editor.extras);
  find("#photo-controls").hidden = !editor.extras.photo;
  find("#photo-lost").hidden = !editor.extras.photo || Boolean(url);
  picture.draw(sea, editor.remarks, tools);
  const place = edit.places(sea).get(tools.selected ?? "");
  find("#inspector").hidden = !place;
  find("#inspected").textContent = place ? tools.nameOf(place.id) : "";
  spot.disabled = place?.id === edit.BOAT;
  find("#remove", HTMLButtonElement).disabled = spot.disabled;
  [x.max, y.max] = sea.size.map(String);
  show(x, place?.x);
  show(y, place?.y);
  show(spot, sea.spots.indexOf(place?.id ?? "") + 1 || undefined);
  show(width, sea.size[0]);
  show(height, sea.size[1]);
}

/**
 * The photo stays under another sea, and is fitted to that sea's sheet.
 * @param {Tracing} tracing
 * @returns {Tracing}
 */
function carryOver(tracing) {
  return { ...tracing, fitted: null };
}

/**
 * Show a value in an input. What is being typed there stays, unless the value has changed.
 * @param {HTMLInputElement} input
 * @param {string | number | undefined} value
 */
function show(input, value) {
  const text = String(value ?? "");
  if (input !== document.activeElement || input.defaultValue !== text) input.value = input.defaultValue = text;
}

/**
 * @param {HTMLInputElement[]} inputs
 * @param {(sea: Sea) => Sea} change
 */
function onInput(inputs, change) {
  for (const input of inputs) {
    input.addEventListener("change", () => {
      if (input.reportValidity()) commit(change(editor.draft));
    });
  }
}

/**
 * A photo is stretched along with a sheet on which fields have been traced.
 * @param {Sea} sea
 */
function commit(sea) {
  const { draft, extras } = editor;
  if (String(sea.size) === String(draft.size)) editor.commit(sea);
  else editor.commit(sea, "", { ...extras, fitted: sea.fields.length ? (extras.fitted ?? draft.size) : null });
}

onInput([width, height], (sea) =>
  edit.resized(
    sea,
    [width, height].map((input, i) => (input.checkValidity() ? input.valueAsNumber : sea.size[i])),
  ),
);
onInput([x], (sea) => movedAlong(sea, { x: x.valueAsNumber }));
onInput([y], (sea) => movedAlong(sea, { y: y.valueAsNumber }));
onInput([spot], (sea) => (tools.selected ? edit.numbered(sea, tools.selected, Number(spot.value)) : sea));
find("#remove").addEventListener("click", () => {
  if (tools.selected) tools.remove(tools.selected);
  viewport.focus({ preventScroll: true });
});

/**
 * @param {Sea} sea
 * @param {{x?: number, y?: number}} axis
 */
function movedAlong(sea, axis) {
  const place = edit.places(sea).get(tools.selected ?? "");
  return place ? edit.moved(sea, place.id, { ...place, ...axis }) : sea;
}

/** @param {HTMLInputElement} button */
function pickTool(button) {
  button.checked = true;
  tools.tool = button.value;
  viewport.dataset.tool = button.value;
  tools.selected = null;
  find("#hint").textContent = button.dataset.hint ?? "";
  editor.redraw();
}

for (const button of toolButtons) button.addEventListener("change", () => pickTool(button));

listen(viewport, canvas, {
  grabs: (at) => tools.grabs(at),
  tap: (at) => tools.tap(at),
  drag: (from, to) => tools.drag(from, to),
  drop: (to) => tools.drop(to),
  hover: (at) => tools.hover(at),
  key(event) {
    const button = toolButtons[Number(event.key) - 1];
    if (!button) return tools.key(event);
    pickTool(button);
    editor.say(button.closest("label")?.textContent ?? "");
    return true;
  },
});

/** @param {number} by */
function zoomBy(by) {
  const middle = [
    (viewport.scrollLeft + viewport.clientWidth / 2) / viewport.scrollWidth,
    (viewport.scrollTop + viewport.clientHeight / 2) / viewport.scrollHeight,
  ];
  zoom = Math.min(Math.max(zoom + by, 0), ZOOMS.length - 1);
  viewport.classList.toggle("zoomed", zoom > 0);
  canvas.style.setProperty("--zoom", String(ZOOMS[zoom]));
  viewport.scrollTo(
    middle[0] * viewport.scrollWidth - viewport.clientWidth / 2,
    middle[1] * viewport.scrollHeight - viewport.clientHeight / 2,
  );
  zoomOut.ariaDisabled = String(zoom === 0);
  zoomIn.ariaDisabled = String(zoom === ZOOMS.length - 1);
}

zoomIn.addEventListener("click", () => zoomBy(1));
zoomOut.addEventListener("click", () => zoomBy(-1));

/**
 * The sheet, turned by a quarter. Until something has been traced on it, the boat stays at the top.
 * @param {Sea} sea
 */
function turnedSheet(sea) {
  const untouched = !sea.fields.length && distance(sea.boat, edit.resized(materials.first, sea.size).boat) < 2;
  return untouched ? edit.resized(sea, [sea.size[1], sea.size[0]]) : edit.turned(sea);
}

/**
 * An empty sheet is turned so that it lies as a new photo does. For a blank sea it gets that sea's size and boat.
 * @param {{photo: string | null, wide: boolean, isBlankSea: boolean}} opened
 */
function layPhoto({ photo, wide, isBlankSea }) {
  const { draft } = editor;
  const sea = isBlankSea && !draft.fields.length ? { ...materials.first, name: draft.name } : draft;
  if (!sea.fields.length) pickTool(toolButtons[0]);
  const crosswise = !sea.fields.length && wide !== sea.size[0] > sea.size[1];
  if (photo !== editor.extras.photo) editor.commit(crosswise ? turnedSheet(sea) : sea, "", asTaken(photo));
  editor.notify(photos.kept ? "" : t("This browser has no room to keep the photo. After a reload, choose it again."));
  editor.redraw();
}

onFile(
  "photo",
  ({ type }) => type.startsWith("image/"),
  (file) =>
    photos
      .open(file)
      .then(layPhoto, () => editor.notify(t("{file} is no picture that this browser can show. Try a JPEG or PNG file.", { file: file.name }))),
);
opacity.addEventListener("input", () => editor.redraw());
find("#photo-turn").addEventListener("click", () => {
  const { photo, turns, fitted } = editor.extras;
  editor.commit(turnedSheet(editor.draft), "", { photo, turns: (turns + 1) % 4, fitted: fitted && [fitted[1], fitted[0]] });
});
find("#photo-remove").addEventListener("click", () => {
  editor.commit(editor.draft, "", asTaken(null));
  find("#photo").focus();
});

for (const button of find("#starts").querySelectorAll("button")) {
  button.addEventListener("click", () => {
    pickTool(toolButtons[button.value ? 1 : 0]);
    editor.begin({ ...(materials.shipped[button.value] ?? materials.first), name: "" }, true);
  });
}

const generator = find("#generate");
generator.addEventListener("click", async () => {
  if (generator.ariaDisabled === "true") return;
  generator.ariaDisabled = "true";
  const size = find("#generator :checked", HTMLInputElement).value;
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  try {
    const sea = await ask(`/ui/editors/meeresart/generated?size=${size}&seed=${seed}`);
    pickTool(toolButtons[1]);
    editor.begin(sea, true);
    editor.say(t("A new sea with {n} fields.", { n: sea.fields.length }));
    // On a phone the picture is above the button.
    viewport.scrollIntoView({ block: "nearest" });
  } catch (error) {
    editor.notify(messageOf(error));
  }
  generator.ariaDisabled = "false";
});

find("#blank").addEventListener("click", () => editor.offerPart("blank"));

zoomBy(0);
pickTool(toolButtons.find((button) => button.checked) ?? toolButtons[0]);
editor.start();
