/** Finds the corner marks of a printed blank sea in a photo, and straightens the photo by them. `sheets/blank.py` draws them. */

import { distance } from "../../../pages/scripts/editor/geometry.js";

/** @import { Point } from "../../../pages/scripts/editor/geometry.js" */
/** @typedef {Pick<ImageData, "width" | "height" | "data">} Pixels */
/** @typedef {Point & {width: number, height: number, area: number}} Blot dark pixels that touch, by the middle of their box */

/** A pixel is dark if it has less than this share of the brightness around it. So a shadow on the paper does no harm. */
const DARK = 0.72;
/** A mark's width, as a share of the sea's. */
const MARK_WIDTH = 0.061;
/** Where the boat's hull lies, in shares of the sea's width and height. */
const HULL = { left: 0.3, right: 0.7, y: 0.177 };
/** Only so many of the largest rings are tried as marks. */
const MOST_RINGS = 12;

/**
 * The middles of the four marks, clockwise from the sea's top left corner. Null if the photo does not show them.
 * @param {Pixels} photo
 * @returns {Point[] | null}
 */
export function cornersIn(photo) {
  const dark = darkPixels(photo);
  const rings = ringsIn(dark, photo.width).sort((a, b) => b.area - a.area).slice(0, MOST_RINGS);
  const frames = choices(rings, 4).map(clockwise).filter(isFrame);
  const [frame] = frames.sort((a, b) => girth(b) - girth(a));
  if (!frame) return null;
  /** @param {Point[]} corners */
  function hullBrightness(corners) {
    const toPhoto = perspective(corners);
    const along = Array.from({ length: 40 }, (_, i) => toPhoto(HULL.left + ((HULL.right - HULL.left) * i) / 40, HULL.y));
    return along.reduce((sum, { x, y }) => sum + brightness(photo, Math.round(y) * photo.width + Math.round(x)), 0);
  }
  const turns = frame.map((_, turn) => [...frame.slice(turn), ...frame.slice(0, turn)]);
  return turns.sort((a, b) => hullBrightness(a) - hullBrightness(b))[0];
}

/**
 * Fill `target` with the part of the photo between the corners, as if it had been taken from straight above.
 * @param {Pixels} photo
 * @param {Point[]} corners
 * @param {Pixels} target
 */
export function straighten(photo, corners, target) {
  const toPhoto = perspective(corners);
  const line = 4 * photo.width;
  for (let row = 0, to = 0; row < target.height; row += 1) {
    for (let column = 0; column < target.width; column += 1, to += 4) {
      const { x, y } = toPhoto(column / target.width, row / target.height);
      const from = Math.floor(y) * line + 4 * Math.floor(x);
      for (let colour = 0; colour < 4; colour += 1) {
        const upper = between(photo.data[from + colour], photo.data[from + colour + 4], x % 1);
        const lower = between(photo.data[from + colour + line], photo.data[from + colour + line + 4], x % 1);
        target.data[to + colour] = between(upper, lower, y % 1);
      }
    }
  }
}

/** @type {(from: number, to: number, share: number) => number} */
const between = (from, to, share) => from + (to - from) * share;

/** @type {(photo: Pixels, pixel: number) => number} */
const brightness = ({ data }, pixel) => data[4 * pixel] + data[4 * pixel + 1] + data[4 * pixel + 2];

/**
 * @param {Pixels} photo
 * @returns {Uint8Array} 1 for each dark pixel. Those at the photo's edge count as light.
 */
function darkPixels(photo) {
  const { width, height } = photo;
  // For each pixel, the brightness of all that lie above it and to its left.
  const sums = new Float64Array(width * height);
  for (let y = 1; y < height; y += 1) {
    for (let x = 1, inRow = 0; x < width; x += 1) {
      inRow += brightness(photo, y * width + x);
      sums[y * width + x] = sums[(y - 1) * width + x] + inRow;
    }
  }
  const reach = Math.ceil(Math.max(width, height) / 40);
  const dark = new Uint8Array(width * height);
  for (let y = 1; y < height - 1; y += 1) {
    const top = Math.max(y - reach, 0);
    const bottom = Math.min(y + reach, height - 1);
    for (let x = 1; x < width - 1; x += 1) {
      const left = Math.max(x - reach, 0);
      const right = Math.min(x + reach, width - 1);
      const around = sums[bottom * width + right] - sums[bottom * width + left] - sums[top * width + right] + sums[top * width + left];
      dark[y * width + x] = Number(brightness(photo, y * width + x) < (DARK * around) / ((right - left) * (bottom - top)));
    }
  }
  return dark;
}

/**
 * The blots that are a thick ring around a dot.
 * @param {Uint8Array} dark
 * @param {number} width
 */
function ringsIn(dark, width) {
  /** @type {Blot[]} */
  const blots = [];
  /** For each pixel, the number of its blot, counted from 1. */
  const owners = new Int32Array(dark.length);
  for (let first = 0; first < dark.length; first += 1) {
    if (!dark[first] || owners[first]) continue;
    const box = { left: Infinity, right: 0, top: Math.floor(first / width), bottom: 0 };
    const pixels = [first];
    owners[first] = blots.length + 1;
    for (const pixel of pixels) {
      box.left = Math.min(box.left, pixel % width);
      box.right = Math.max(box.right, pixel % width);
      box.bottom = Math.max(box.bottom, Math.floor(pixel / width));
      for (const next of [pixel - 1, pixel + 1, pixel - width, pixel + width]) {
        if (!dark[next] || owners[next]) continue;
        owners[next] = owners[first];
        pixels.push(next);
      }
    }
    const { left, right, top, bottom } = box;
    blots.push({ x: (left + right) / 2, y: (top + bottom) / 2, width: right - left + 1, height: bottom - top + 1, area: pixels.length });
  }
  return blots.filter((ring) => {
    const dot = blots[owners[Math.round(ring.y) * width + Math.round(ring.x)] - 1];
    const filled = ring.area / ring.width / ring.height;
    return dot && isWithin(dot.area / ring.area, 0.06, 0.35) && isWithin(filled, 0.3, 0.68) && isWithin(ring.width / ring.height, 0.55, 1.8);
  });
}

/** @type {(value: number, least: number, most: number) => boolean} */
const isWithin = (value, least, most) => least <= value && value <= most;

/**
 * All ways to take so many of the blots.
 * @param {Blot[]} blots
 * @param {number} count
 * @returns {Blot[][]}
 */
function choices(blots, count) {
  return count ? blots.flatMap((first, i) => choices(blots.slice(i + 1), count - 1).map((rest) => [first, ...rest])) : [[]];
}

/** @param {Blot[]} marks */
function clockwise(marks) {
  const [x, y] = /** @type {const} */ (["x", "y"]).map((axis) => marks.reduce((sum, mark) => sum + mark[axis], 0) / marks.length);
  return marks.sort((a, b) => Math.atan2(a.y - y, a.x - x) - Math.atan2(b.y - y, b.x - x));
}

/** @param {Point[]} corners */
const sides = (corners) => corners.map((corner, i) => distance(corner, corners[(i + 1) % 4]));

/** @param {Point[]} corners */
const girth = (corners) => sides(corners).reduce((sum, side) => sum + side);

/**
 * Whether four marks have the sizes and places of a blank sea's, seen at a slant. The eyes of a QR code have not.
 * @param {Blot[]} marks
 */
function isFrame(marks) {
  const [a, b, c, d] = sides(marks);
  const seaWidth = girth(marks) / (2 + 2 * Math.SQRT2);
  const diagonals = distance(marks[0], marks[2]) / distance(marks[1], marks[3]);
  const isEven = [a / c, b / d, diagonals].every((ratio) => isWithin(ratio, 0.6, 1.67));
  return isEven && marks.every(({ width, height }) => isWithin((width + height) / 2 / seaWidth / MARK_WIDTH, 0.65, 1.5));
}

/**
 * The projection that takes the corners of a square with sides of 1 to these.
 * @param {Point[]} corners
 * @returns {(across: number, down: number) => Point}
 */
function perspective([a, b, c, d]) {
  const skew = { x: a.x - b.x + c.x - d.x, y: a.y - b.y + c.y - d.y };
  const determinant = (b.x - c.x) * (d.y - c.y) - (d.x - c.x) * (b.y - c.y);
  const g = (skew.x * (d.y - c.y) - (d.x - c.x) * skew.y) / determinant;
  const h = ((b.x - c.x) * skew.y - skew.x * (b.y - c.y)) / determinant;
  return (across, down) => {
    const depth = g * across + h * down + 1;
    return {
      x: ((b.x - a.x + g * b.x) * across + (d.x - a.x + h * d.x) * down + a.x) / depth,
      y: ((b.y - a.y + g * b.y) * across + (d.y - a.y + h * d.y) * down + a.y) / depth,
    };
  };
}
