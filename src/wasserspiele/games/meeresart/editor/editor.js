/** The editor for boards of #meeresart: the controls around the picture. */

import { find } from "../../../pages/scripts/dom.js";
import { Editor, fetchMaterials } from "../../../pages/scripts/editor/editor.js";
import { onFile } from "../../../pages/scripts/editor/files.js";
import { listen } from "../../../pages/scripts/editor/input.js";
import { t } from "../../../pages/scripts/words.js";
import * as edit from "./draft.js";
import { Photo } from "./photo.js";
import { SeaPicture } from "./picture.js";
import { SeaTools } from "./tools.js";

/** @import { Sea } from "./draft.js" */
/** @import { Look, Parts } from "./picture.js" */

const ZOOMS = [1, 1.6, 2.5, 4];

/**
 * @type {{maxBytes: number, first: Sea, shipped: Record<string, Sea>, limits: {fields: number, name: number},
 *   look: Look, parts: Parts}}
 */
const materials = await fetchMaterials();
const viewport = find("#viewport");
const canvas = find("#picture", SVGSVGElement);
const [name, width, height, x, y, spot, opacity] = ["name", "width", "height", "x", "y", "spot", "opacity"].map((id) =>
  find(`#${id}`, HTMLInputElement),
);
const toolButtons = [...find("#tools").querySelectorAll("input")];
const [zoomIn, zoomOut] = ["zoom-in", "zoom-out"].map((id) => find(`#${id}`, HTMLButtonElement));

const picture = new SeaPicture(canvas, materials.parts, materials.look);
const photo = new Photo();
/** @type {Editor<Sea, Look>} */
const editor = new Editor(materials, {
  draw,
  takeArt: (look) => picture.takeArt(look),
  fileName: (sea) => sea.name || t("my-sea"),
});
const tools = new SeaTools(editor, picture, materials.limits.fields);
let zoom = 0;

function draw() {
  tools.settle();
  const { sea } = tools;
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
  show(name, sea.name);
  show(width, sea.size[0]);
  show(height, sea.size[1]);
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
      if (input.reportValidity()) editor.commit(change(editor.draft));
    });
  }
}

name.maxLength = materials.limits.name;
onInput([name], (sea) => ({ ...sea, name: name.value.trim() }));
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

function showPhoto() {
  picture.showPhoto(photo.url, opacity.valueAsNumber / 100);
  find("#photo-controls").hidden = !photo.url;
  editor.redraw();
}

/**
 * Turn an empty sheet so that it lies as the photo does.
 * @param {boolean} wide whether the photo is wider than high
 */
function fitSheet(wide) {
  const sea = editor.draft;
  const [width, height] = sea.size;
  if (!sea.fields.length && wide !== width > height) editor.commit(edit.resized(sea, [height, width]));
}

onFile(
  "photo",
  ({ type }) => type.startsWith("image/"),
  async (file) => {
    try {
      fitSheet(await photo.open(file));
    } catch {
      return editor.notify(t("{file} is no picture that this browser can show. Try a JPEG or PNG file.", { file: file.name }));
    }
    editor.notify(photo.kept ? "" : t("This browser has no room to keep the photo. After a reload, choose it again."));
    showPhoto();
  },
);
opacity.addEventListener("input", showPhoto);
find("#photo-turn").addEventListener("click", () => photo.turn().then(fitSheet).then(showPhoto));
find("#photo-remove").addEventListener("click", () => {
  photo.remove();
  showPhoto();
  find("#photo").focus();
});

for (const button of [...find("#starts").querySelectorAll("button")].filter(({ id }) => id !== "photo")) {
  button.addEventListener("click", () => {
    pickTool(toolButtons[button.value ? 1 : 0]);
    const hadFields = editor.draft.fields.length > 0;
    editor.commit({ ...(materials.shipped[button.value] ?? materials.first), name: "" });
    if (hadFields) editor.notify(t("Undo brings back the sea that you had."));
  });
}

zoomBy(0);
showPhoto();
pickTool(toolButtons.find((button) => button.checked) ?? toolButtons[0]);
editor.start();
