/** Pauses and motions at the speed that the viewer has chosen. They take no time while the page is hidden or hurries. */

import { preferences } from "./preferences.js";

/** @type {Set<() => void>} */
const waiting = new Set();
let hurrying = false;

/** End all pauses and motions that are under way. */
export function cutShort() {
  for (const finish of [...waiting]) finish();
}

/** @param {boolean} on whether to skip all pauses and motions, such as to catch up with the game */
export function hurry(on) {
  hurrying = on;
  if (on) cutShort();
}

export const isHurrying = () => hurrying;

/**
 * How many milliseconds something takes now.
 * @param {number} ms at normal speed
 */
export const lasting = (ms) => (hurrying || document.hidden ? 0 : ms * preferences.slowness);

/**
 * @param {number} ms at normal speed
 * @returns {Promise<void>}
 */
export function pause(ms) {
  return new Promise((resolve) => {
    if (!lasting(ms)) return resolve();
    const finish = () => {
      clearTimeout(timer);
      waiting.delete(finish);
      resolve();
    };
    const timer = setTimeout(finish, lasting(ms));
    waiting.add(finish);
  });
}

/**
 * Draw a motion from 0 to 1. For a viewer who wants no motion, its end is shown for as long instead.
 * @param {number} ms at normal speed
 * @param {(progress: number) => void} draw
 */
export async function motion(ms, draw) {
  const start = performance.now();
  const duration = lasting(ms);
  if (!duration || matchMedia("(prefers-reduced-motion: reduce)").matches) {
    draw(1);
    return pause(ms);
  }
  let frame = requestAnimationFrame(function next() {
    draw(Math.min((performance.now() - start) / duration, 1));
    frame = requestAnimationFrame(next);
  });
  await pause(ms);
  cancelAnimationFrame(frame);
  draw(1);
}

/** @param {number} progress */
export const eased = (progress) => progress * progress * (3 - 2 * progress);

/**
 * @param {number} from
 * @param {number} to
 * @param {number} share
 */
export const mix = (from, to, share) => from + (to - from) * share;
