/** Edits to a #meeresart board in its file format. Each gives a new board; the server says if it is valid. */

import { clamp, distance } from "../../../pages/scripts/editor/geometry.js";

/** @import { Point } from "../../../pages/scripts/editor/geometry.js" */
/** @typedef {Point & {id: string}} Place */
/** @typedef {{name: string, size: number[], boat: Point, fields: Place[], paths: string[][], spots: string[]}} Sea */

export const BOAT = "boat";

/**
 * @param {Sea} sea
 * @returns {Map<string, Place>} the boat and the fields, by id
 */
export function places(sea) {
  return new Map([{ id: BOAT, ...sea.boat }, ...sea.fields].map((place) => [place.id, place]));
}

/**
 * @param {Sea} sea
 * @returns {[Place, Place][]}
 */
export function links(sea) {
  const byId = places(sea);
  return sea.paths.flatMap((path) =>
    path.slice(1).flatMap((id, i) => {
      const one = byId.get(path[i]);
      const other = byId.get(id);
      return one && other ? [/** @type {[Place, Place]} */ ([one, other])] : [];
    }),
  );
}

/**
 * @param {Sea} sea
 * @param {string} id
 */
export function neighbours(sea, id) {
  return [...new Set(links(sea).flatMap(([a, b]) => (a.id === id ? [b.id] : b.id === id ? [a.id] : [])))];
}

/**
 * @param {Sea} sea
 * @param {Point} at
 * @param {number} reach
 */
export function fieldNear(sea, at, reach) {
  return sea.fields
    .filter((field) => distance(field, at) <= reach)
    .sort((a, b) => distance(a, at) - distance(b, at))[0];
}

/**
 * @param {Sea} sea
 * @param {Point} at
 * @param {number} reach
 */
export function linkNear(sea, at, reach) {
  /** @param {[Place, Place]} link */
  function away([a, b]) {
    const along = clamp(((at.x - a.x) * (b.x - a.x) + (at.y - a.y) * (b.y - a.y)) / distance(a, b) ** 2 || 0, 1);
    return distance(at, { x: a.x + along * (b.x - a.x), y: a.y + along * (b.y - a.y) });
  }
  return links(sea)
    .filter((link) => away(link) <= reach)
    .sort((a, b) => away(a) - away(b))[0];
}

/**
 * The id of the field or the boat at a point, or null in open water.
 * @param {Sea} sea
 * @param {Point} at
 * @param {number} reach how far from a field's centre still counts
 * @param {number[]} hull the boat's left, top, right and bottom, from its own point
 */
export function placeAt(sea, at, reach, [left, top, right, bottom]) {
  const x = at.x - sea.boat.x;
  const y = at.y - sea.boat.y;
  return fieldNear(sea, at, reach)?.id ?? (x > left && x < right && y > top && y < bottom ? BOAT : null);
}

/**
 * A point on the sheet in whole millimetres, lined up with another place's row or column if that is within `pull`.
 * @param {Sea} sea
 * @param {Point} at
 * @param {number} pull
 * @param {string} [except]
 */
export function snapped(sea, at, pull, except) {
  const others = [...places(sea).values()].filter((place) => place.id !== except);
  const [x, y] = /** @type {const} */ (["x", "y"]).map((axis, i) => {
    const near = others.map((place) => place[axis]).sort((a, b) => Math.abs(a - at[axis]) - Math.abs(b - at[axis]))[0];
    return clamp(Math.abs(near - at[axis]) < pull ? near : Math.round(at[axis]), sea.size[i]);
  });
  return { x, y };
}

/** @param {Sea} sea */
export function freeId(sea) {
  const taken = places(sea);
  let number = 1;
  while (taken.has(`f${number}`)) number += 1;
  return `f${number}`;
}

/**
 * @param {Sea} sea
 * @param {Place} field
 * @returns {Sea}
 */
export const withField = (sea, field) => ({ ...sea, fields: [...sea.fields, field] });

/**
 * @param {Sea} sea
 * @param {string} id
 * @param {Point} to
 * @returns {Sea}
 */
export function moved(sea, id, { x, y }) {
  if (id === BOAT) return { ...sea, boat: { x, y } };
  return { ...sea, fields: sea.fields.map((field) => (field.id === id ? { id, x, y } : field)) };
}

/**
 * @param {Sea} sea
 * @param {string} from
 * @param {string} to
 * @returns {Sea}
 */
export function linked(sea, from, to) {
  if (from === to || neighbours(sea, from).includes(to)) return sea;
  const open = sea.paths.findLastIndex((path) => path.at(-1) === from);
  if (open < 0) return { ...sea, paths: [...sea.paths, [from, to]] };
  return { ...sea, paths: sea.paths.map((path, index) => (index === open ? [...path, to] : path)) };
}

/**
 * @param {Sea} sea
 * @param {(one: string, other: string) => boolean} removes whether to remove the link between two places
 * @returns {Sea}
 */
export function unlinked(sea, removes) {
  /** @type {string[][]} */
  const pieces = [];
  for (const path of sea.paths) {
    path.forEach((id, i) => {
      if (i === 0 || removes(path[i - 1], id) || removes(id, path[i - 1])) pieces.push([]);
      pieces[pieces.length - 1].push(id);
    });
  }
  return { ...sea, paths: pieces.filter((piece) => piece.length > 1) };
}

/**
 * @param {Sea} sea
 * @param {string} id
 * @returns {Sea}
 */
export function withoutField(sea, id) {
  const rest = numbered(
    unlinked(sea, (one) => one === id),
    id,
    0,
  );
  return { ...rest, fields: sea.fields.filter((field) => field.id !== id) };
}

/**
 * @param {Sea} sea
 * @param {string} id
 * @param {number} number from 1, or 0 for none; later spots move up or down
 * @returns {Sea}
 */
export function numbered(sea, id, number) {
  const others = sea.spots.filter((spot) => spot !== id);
  if (number > 0) others.splice(number - 1, 0, id);
  return { ...sea, spots: others };
}

/**
 * Whether anything lies off the sheet. Only a file can put it there.
 * @param {Sea} sea
 */
export const overhangs = (sea) => [...places(sea).values()].some((place) => !onSheet(sea, place));

/**
 * @param {Sea} sea
 * @param {Point} at
 */
export const onSheet = (sea, { x, y }) => x === clamp(x, sea.size[0]) && y === clamp(y, sea.size[1]);

/**
 * The same sea on another sheet, stretched with it. If it overhangs its sheet, only the sheet changes.
 * @param {Sea} sea
 * @param {number[]} size
 * @returns {Sea}
 */
export function resized(sea, size) {
  if (overhangs(sea)) return { ...sea, size };
  /** @param {Point} at */
  const stretched = ({ x, y }) => ({
    x: clamp(Math.round((x * size[0]) / sea.size[0]), size[0]),
    y: clamp(Math.round((y * size[1]) / sea.size[1]), size[1]),
  });
  return {
    ...sea,
    size,
    boat: stretched(sea.boat),
    fields: sea.fields.map((field) => ({ ...field, ...stretched(field) })),
  };
}

/**
 * The sheet with all that is on it, turned clockwise by a quarter.
 * @param {Sea} sea
 * @returns {Sea}
 */
export function turned(sea) {
  const [width, height] = sea.size;
  /** @param {Point} at */
  const turn = ({ x, y }) => ({ x: Number((height - y).toFixed(6)), y: x });
  return { ...sea, size: [height, width], boat: turn(sea.boat), fields: sea.fields.map((field) => ({ ...field, ...turn(field) })) };
}
