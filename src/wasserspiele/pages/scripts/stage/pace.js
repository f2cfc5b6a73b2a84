/** Time on the stage, at the viewer's speed. A hidden page, or one told to hurry, takes none. */

import { preferences } from "./preferences.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Set<() => void>} */
const waiting = new Set();
let hurrying = false;

/** End all pauses and motions that are under way. */
export function cutShort() {
  for (const finish of [...waiting]) finish();
}

/** @param {boolean} on */
export function hurry(on) {
  hurrying = on;
  if (on) cutShort();
}

document.addEventListener("visibilitychange", () => document.hidden && cutShort());

/** @param {number} ms at normal speed */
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
  const [start, duration] = [performance.now(), lasting(ms)];
  if (!duration || stillness.matches) {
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
