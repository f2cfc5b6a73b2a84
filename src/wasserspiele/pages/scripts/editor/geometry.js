/** Points in a picture's own units. */

/** @typedef {{x: number, y: number}} Point */

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * The nearest number from 0 to `most`.
 * @param {number} value
 * @param {number} most
 */
export const clamp = (value, most) => Math.min(Math.max(value, 0), most);
