/** Which part of a board is in view. This is the camera's arithmetic, and it knows no page. */

/** @import { Point } from "../types.js" */
/** @typedef {[left: number, top: number, width: number, height: number]} Box */
/** @typedef {{centre: Point, zoom: number}} Framing At the zoom 1 the whole board is in view. */

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @param {(axis: number) => number} coordinate */
export const pointBy = (coordinate) => /** @type {Point} */ ([coordinate(0), coordinate(1)]);

/** A board in a window of some size. */
export class Viewport {
  #board;
  #pixels;

  /**
   * @param {Box} board
   * @param {Point} pixels the window's width and height
   */
  constructor(board, pixels) {
    this.#board = board;
    this.#pixels = pixels;
    /** The pixels for each of the board's units, when all of it is in view. */
    this.scale = Math.min(pixels[0] / board[2], pixels[1] / board[3]);
  }

  /**
   * What a framing shows. It goes beyond the board only where the board does not fill the window.
   * @param {Framing} framing
   * @returns {Box}
   */
  box({ centre, zoom }) {
    const size = this.#size(zoom);
    const corner = pointBy((axis) => {
      const start = this.#board[axis];
      const spare = this.#board[axis + 2] - size[axis];
      return spare < 0 ? start + spare / 2 : clamp(centre[axis] - size[axis] / 2, start, start + spare);
    });
    return [...corner, ...size];
  }

  /**
   * A framing after its contents were enlarged around a point, and then shifted.
   * @param {Framing} framing
   * @param {number} zoom the new one
   * @param {Point} around
   * @param {Point} shift in pixels
   * @returns {Framing}
   */
  moved(framing, zoom, around, shift) {
    const box = this.box(framing);
    const centre = pointBy((axis) => {
      const offset = box[axis] + box[axis + 2] / 2 - around[axis];
      return around[axis] + (offset * framing.zoom) / zoom - shift[axis] / (this.scale * zoom);
    });
    return { centre, zoom };
  }

  /**
   * A framing that shows all points, each with a margin. It has the zoom of `framing` if they fit, and otherwise less.
   * It moves only along an axis on which something is out of sight.
   * @param {Framing} framing
   * @param {Point[]} points
   * @param {number} margin
   * @returns {Framing}
   */
  showing(framing, points, margin) {
    const low = pointBy((axis) => Math.min(...points.map((point) => point[axis])) - margin);
    const high = pointBy((axis) => Math.max(...points.map((point) => point[axis])) + margin);
    const zoom = clamp(Math.min(...this.#size(1).map((size, axis) => size / (high[axis] - low[axis]))), 1, framing.zoom);
    const box = this.box({ centre: framing.centre, zoom });
    const centre = pointBy((axis) => {
      const inSight = zoom > 1 && low[axis] >= box[axis] && high[axis] <= box[axis] + box[axis + 2];
      return inSight ? framing.centre[axis] : (low[axis] + high[axis]) / 2;
    });
    return { centre, zoom };
  }

  /** @param {number} zoom */
  #size(zoom) {
    return pointBy((axis) => this.#pixels[axis] / (this.scale * zoom));
  }
}
