/** What can be picked on the board, and which of it a click means. */

/** @import { BoardMove, Choice, Point, Scene } from "../types.js" */
/** @import { Box } from "./framing.js" */
/** @typedef {Choice & {move: BoardMove}} BoardChoice */

/**
 * A piece, or with a `choice` a field that the selected piece can move to.
 * @typedef {{at: Point, piece: string, choice?: BoardChoice}} Pickable
 */

/** Two things whose centres are within this share of a field's radius stand on the same field. */
const SAME_FIELD = 0.7;

/**
 * @param {Point} a
 * @param {Point} b
 */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @param {Point} a
 * @param {Point} b
 * @param {number} radius of a field
 */
export const onSameField = (a, b, radius) => distance(a, b) < radius * SAME_FIELD;

/**
 * @param {Point} point
 * @param {Box} box
 */
export const isInside = ([x, y], [left, top, width, height]) =>
  x >= left && x <= left + width && y >= top && y <= top + height;

/** @param {BoardChoice} choice */
export const endOf = (choice) => choice.move.route[choice.move.route.length - 1];

/**
 * One move of each piece that can move.
 * @param {BoardChoice[]} choices
 */
export const piecesOf = (choices) => [...new Map(choices.map(({ move }) => [move.piece, move])).values()];

/**
 * The selected piece's destinations, and then every piece that can move.
 * @param {BoardChoice[]} choices
 * @param {string | null} selected
 * @param {Scene} scene
 * @returns {Pickable[]}
 */
export function pickables(choices, selected, scene) {
  const destinations = choices
    .filter(({ move }) => move.piece === selected)
    .map((choice) => ({ piece: choice.move.piece, at: endOf(choice), choice }));
  const pieces = piecesOf(choices).map(({ piece, route }) => {
    const pose = scene[piece];
    return { piece, at: /** @type {Point} */ (pose?.shown ? [pose.x, pose.y] : route[0]) };
  });
  return [...destinations, ...pieces];
}

/**
 * The thing that is nearest to a point, if any is within reach. The first wins a tie.
 * @template {{at: Point}} T
 * @param {T[]} things
 * @param {Point} point
 * @param {number} reach
 * @param {{box: Box, radius: number}} [large] a large field that the point is on: all in it is as near as its radius
 * @returns {T | undefined}
 */
export function nearest(things, point, reach, large) {
  const away = (/** @type {T} */ { at }) =>
    Math.min(distance(at, point), large && isInside(at, large.box) ? large.radius : Infinity);
  return things.filter((thing) => away(thing) < reach).sort((a, b) => away(a) - away(b))[0];
}

/**
 * The move that an arrow key leads to: the nearest whose field lies more in that direction than across it.
 * If each move goes straight in a direction of its own, the key names that direction.
 * @param {BoardChoice[]} moves of one piece
 * @param {BoardChoice | null} current without one, the way starts at the piece
 * @param {Point} arrow
 * @returns {BoardChoice | undefined}
 */
export function towards(moves, current, [right, down]) {
  const [start] = moves[0].move.route;
  const headings = moves.map((move) => endOf(move).map((value, axis) => Math.sign(value - start[axis])));
  const straight = headings.every(([x, y]) => !x !== !y) && new Set(headings.map(String)).size === moves.length;
  const from = current && !straight ? endOf(current) : start;
  const ahead = moves.map((move) => ({ move, at: endOf(move) })).filter(({ at }) => {
    const [x, y] = [at[0] - from[0], at[1] - from[1]];
    const along = x * right + y * down;
    return along > 0 && along >= Math.abs(x * down - y * right);
  });
  return nearest(ahead, from, Infinity)?.move;
}

/**
 * A click on a piece means the piece's field if that is a destination, even if the piece stands a little off centre.
 * @param {Pickable | undefined} clicked
 * @param {Pickable[]} all
 * @param {number} radius of a field
 */
export function meantBy(clicked, all, radius) {
  if (!clicked || clicked.choice) return clicked;
  return all.find(({ at, choice }) => choice && onSameField(at, clicked.at, radius)) ?? clicked;
}
