/** What a tap, a drag or a key does to a #meeresart board, with each of the four tools. */

import { clamp } from "../../../pages/scripts/editor/geometry.js";
import { ARROWS, JUMPS, jumpFrom } from "../../../pages/scripts/editor/keys.js";
import { t } from "../../../pages/scripts/words.js";
import * as edit from "./draft.js";

/** @import { Editor } from "../../../pages/scripts/editor/editor.js" */
/** @import { Point } from "../../../pages/scripts/editor/geometry.js" */
/** @import { Sea } from "./draft.js" */
/** @import { SeaPicture } from "./picture.js" */

const { BOAT } = edit;
/** The keyboard's cursor crosses the sheet's longer side in so many steps. On A4 a step is 5 mm. */
const CURSOR_STEPS = 60;
/** A tap within so many radii of a field means that field, and not a new one on top of it. */
const TAP_REACH = 1.4;

export class SeaTools {
  /** "paths", "fields", "numbers" or "erase" */
  tool = "paths";
  /** @type {string | null} the place that the inspector shows, and from which a path goes on */
  selected = null;
  /** @type {Sea | null} the board during a drag, which is one step to undo */
  #dragged = null;
  /** @type {Point | null} the loose end of the path that is being drawn */
  pulled = null;
  /** @type {Point} */
  cursor;
  /** @type {Map<string, string | null>} for each new field, the one from which its path came */
  #cameFrom = new Map();
  #offset = { x: 0, y: 0 };
  #editor;
  #picture;
  #mostFields;

  /**
   * @param {Editor<Sea, any, any>} editor
   * @param {SeaPicture} picture
   * @param {number} mostFields
   */
  constructor(editor, picture, mostFields) {
    this.#editor = editor;
    this.#picture = picture;
    this.#mostFields = mostFields;
    this.cursor = edit.snapped(this.sea, { x: this.sea.size[0] / 2, y: this.sea.size[1] / 3 }, 0);
  }

  get sea() {
    return this.#dragged ?? this.#editor.draft;
  }

  /** When undo has taken the chosen field away, the path goes on from the one before. The cursor stays on the sheet. */
  settle() {
    if (!edit.overhangs(this.sea) && !edit.onSheet(this.sea, this.cursor)) this.cursor = edit.snapped(this.sea, this.cursor, 0);
    while (this.selected && !edit.places(this.sea).has(this.selected)) {
      const gone = this.selected;
      this.selected = this.#cameFrom.get(gone) ?? null;
      this.#cameFrom.delete(gone);
    }
  }

  /** @param {string} id */
  nameOf(id) {
    return id === BOAT ? t("Boat") : t("Field {id}", { id });
  }

  /** @param {Point} at */
  grabs(at) {
    return ["fields", "paths"].includes(this.tool) && this.#placeAt(at) !== null;
  }

  /** @param {Point} at */
  tap(at) {
    const id = this.#picture.placeAt(this.sea, at, TAP_REACH);
    this.pulled = null;
    if (this.tool === "erase") this.#erase(at);
    else if (this.tool === "numbers") this.#number(id);
    else if (this.tool === "paths") this.#extendPath(id, at);
    else if (id) this.selected = id;
    else this.#add(at, null);
    this.cursor = edit.places(this.sea).get(this.#placeAt(at) ?? "") ?? edit.snapped(this.sea, at, 0);
    this.#editor.redraw();
  }

  /**
   * @param {Point} from
   * @param {Point} to
   */
  drag(from, to) {
    if (!this.#dragged) {
      const place = edit.places(this.sea).get(this.#placeAt(from) ?? "");
      if (!place) return;
      this.selected = place.id;
      this.#offset = { x: place.x - from.x, y: place.y - from.y };
    }
    const id = /** @type {string} */ (this.selected);
    if (this.tool === "paths") {
      // A tighter reach than a tap's, so that a path may pass close by other fields.
      const over = this.#placeAt(to) === BOAT ? BOAT : edit.fieldNear(this.sea, to, this.#picture.radius * 0.8)?.id;
      this.#dragged = edit.linked(this.sea, id, over ?? id);
      this.selected = over ?? id;
      this.pulled = to;
    } else {
      const at = { x: to.x + this.#offset.x, y: to.y + this.#offset.y };
      this.#dragged = edit.moved(this.sea, id, edit.snapped(this.sea, at, this.#picture.radius / 4, id));
    }
    this.#editor.redraw();
  }

  /** @param {Point | null} at the path that a click would draw follows the mouse */
  hover(at) {
    const target = at && (edit.places(this.sea).get(this.#picture.placeAt(this.sea, at, TAP_REACH) ?? "") ?? at);
    const pulled = this.tool === "paths" && this.selected ? target : null;
    if (pulled === this.pulled) return;
    this.pulled = pulled;
    this.#editor.redraw();
  }

  /** @param {Point | null} to */
  drop(to) {
    const { sea } = this;
    this.#dragged = null;
    this.pulled = null;
    if (this.tool === "paths") this.#endPath(sea, to);
    else if (to) this.#editor.commit(sea);
    this.#editor.redraw();
  }

  /**
   * A path that is dragged into open water ends in a new field.
   * @param {Sea} sea
   * @param {Point | null} to
   */
  #endPath(sea, to) {
    const from = this.selected;
    this.selected = null;
    if (!to || !from) return;
    const id = this.#picture.placeAt(sea, to, TAP_REACH);
    if (!id && edit.onSheet(sea, to)) this.#add(to, from, sea);
    else this.#editor.commit(edit.linked(sea, from, id ?? from));
  }

  /** @param {KeyboardEvent} event */
  key({ key, shiftKey }) {
    this.pulled = null;
    const way = ARROWS[key];
    const by = JUMPS[key];
    if (way) this.#walk(way, shiftKey);
    else if (key === "Enter" || key === " ") this.tap(this.cursor);
    else if (key === "Delete" || key === "Backspace") this.#erase(this.cursor);
    else if (by) this.#jump(by);
    else if (key === "Escape") this.selected = null;
    else return false;
    this.#editor.redraw();
    return true;
  }

  /** @param {string} id */
  remove(id) {
    this.selected = null;
    this.#editor.commit(edit.withoutField(this.sea, id), t("Removed: {place}", { place: this.nameOf(id) }));
  }

  /** @param {Point} at */
  #placeAt(at) {
    return this.#picture.placeAt(this.sea, at);
  }

  /**
   * @param {Point} at
   * @param {string | null} from a place to link the new field with
   * @param {Sea} before
   */
  #add(at, from, before = this.sea) {
    if (before.fields.length >= this.#mostFields) {
      return this.#editor.notify(t("A board can have at most {n} fields.", { n: this.#mostFields }));
    }
    const id = edit.freeId(before);
    const sea = edit.withField(before, { id, ...edit.snapped(before, at, this.#picture.radius / 4) });
    this.selected = id;
    this.#cameFrom.set(id, from);
    this.#editor.commit(from ? edit.linked(sea, from, id) : sea, t("Placed: {place}", { place: this.nameOf(id) }));
  }

  /**
   * @param {string | null} id
   * @param {Point} at
   */
  #extendPath(id, at) {
    const from = this.selected;
    if (!id) return this.#add(at, this.sea.fields.length ? from : BOAT);
    this.selected = id === from ? null : id;
    if (id === from) this.#editor.say(t("The path ends here."));
    else if (!from) this.#editor.say(t("A path starts here."));
    else {
      const sea = edit.linked(this.sea, from, id);
      this.#editor.commit(sea, this.#describe(id, sea));
    }
  }

  /** @param {string | null} id */
  #number(id) {
    if (!id || id === BOAT) return;
    const sea = edit.numbered(this.sea, id, this.sea.spots.includes(id) ? 0 : this.sea.spots.length + 1);
    this.selected = id;
    this.#editor.commit(sea, this.#describe(id, sea));
  }

  /** @param {Point} at */
  #erase(at) {
    const field = edit.fieldNear(this.sea, at, this.#picture.radius * 0.95);
    if (field) return this.remove(field.id);
    const [from, to] = edit.linkNear(this.sea, at, this.#picture.radius * 0.7) ?? [];
    if (!from || !to) return;
    const sea = edit.unlinked(this.sea, (one, other) => one === from.id && other === to.id);
    this.#editor.commit(sea, t("Removed: {place}", { place: this.#pathName(from.id, to.id) }));
  }

  /**
   * @param {Point} way
   * @param {boolean} carrying whether the place under the cursor comes along
   */
  #walk(way, carrying) {
    const { sea } = this;
    const carried = carrying ? edit.places(sea).get(this.#placeAt(this.cursor) ?? "") : undefined;
    const { x, y } = carried ?? this.cursor;
    const step = Math.max(Math.round(Math.max(...sea.size) / CURSOR_STEPS), 1);
    this.cursor = { x: clamp(x + way.x * step, sea.size[0]), y: clamp(y + way.y * step, sea.size[1]) };
    if (carried) {
      this.selected = carried.id;
      this.#editor.commit(edit.moved(sea, carried.id, this.cursor));
    }
    const id = this.#placeAt(this.cursor);
    const link = edit.linkNear(this.sea, this.cursor, this.#picture.radius * 0.7);
    const there = id ? this.#describe(id, this.sea) : link ? this.#pathName(link[0].id, link[1].id) : t("Open water");
    this.#editor.say(`${there} (${this.cursor.x}, ${this.cursor.y})`);
  }

  /** @param {1 | -1} by */
  #jump(by) {
    const all = [...edit.places(this.sea).values()];
    const here = this.#placeAt(this.cursor);
    const index = all.findIndex(({ id }) => id === here);
    const next = jumpFrom(all, index, by);
    this.cursor = next;
    this.#editor.say(this.#describe(next.id, this.sea));
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #pathName(from, to) {
    return t("Path: {from} – {to}", { from: this.nameOf(from), to: this.nameOf(to) });
  }

  /**
   * @param {string} id
   * @param {Sea} sea
   */
  #describe(id, sea) {
    const number = sea.spots.indexOf(id) + 1;
    const others = edit.neighbours(sea, id).map((other) => this.nameOf(other));
    return [
      this.nameOf(id),
      ...(number ? [t("spot {n}", { n: number })] : []),
      others.length ? t("linked with {others}", { others: others.join(", ") }) : t("no paths"),
    ].join(", ");
  }
}
