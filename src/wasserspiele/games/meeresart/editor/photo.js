/** A photo to trace a board from. It is read, shrunk and kept in the browser, and sent nowhere. */

import { recall, remember } from "../../../pages/scripts/storage.js";

/** Browsers already hold photos under this key, so it must not change. */
const KEY = "workshop-photo";
const LONGEST_SIDE = 1600;

export class Photo {
  /** A data URL, or null without a photo. */
  url = recall(KEY);
  /** False if the browser has no room to keep it for the next visit. */
  kept = true;

  /**
   * @param {Blob} file rejects if it is no picture
   * @returns {Promise<boolean>} whether it is wider than high
   */
  async open(file) {
    const url = URL.createObjectURL(file);
    return this.#take(url, false).finally(() => URL.revokeObjectURL(url));
  }

  /** Like `open`, for the same photo turned by a quarter. */
  turn() {
    return this.#take(this.url ?? "", true);
  }

  /**
   * @param {string} url
   * @param {boolean} turned
   */
  async #take(url, turned) {
    const canvas = await redrawn(url, turned);
    this.#keep(canvas.toDataURL("image/jpeg", 0.85));
    return canvas.width > canvas.height;
  }

  remove() {
    this.#keep(null);
  }

  /** @param {string | null} url */
  #keep(url) {
    this.url = url;
    this.kept = remember(KEY, url);
    if (!this.kept) remember(KEY, null);
  }
}

/**
 * @param {string} url
 * @param {boolean} turned by a quarter, clockwise
 */
async function redrawn(url, turned) {
  const image = new Image();
  image.src = url;
  await image.decode();
  const scale = Math.min(LONGEST_SIDE / Math.max(image.width, image.height), 1);
  const width = image.width * scale;
  const height = image.height * scale;
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = turned ? [height, width] : [width, height];
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  if (turned) pen.setTransform(0, 1, -1, 0, height, 0);
  pen.drawImage(image, 0, 0, width, height);
  return canvas;
}
