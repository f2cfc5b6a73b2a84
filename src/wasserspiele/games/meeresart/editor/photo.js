/** Photos to trace a board from. They are read, shrunk and kept in the browser, and sent nowhere. */

import { fingerprint } from "../../../pages/scripts/fingerprint.js";
import { recall, remember } from "../../../pages/scripts/storage.js";
import { cornersIn, straighten } from "./marks.js";

/**
 * Which photo lies under a draft, and how. These are the editor's extras.
 * @typedef {object} Tracing
 * @property {string | null} photo its fingerprint
 * @property {number} turns by a quarter, clockwise
 * @property {number[] | null} fitted the size of the sheet on which it was traced, if it has been stretched since
 */

/** Browsers already hold photos under this key, so it must not change. */
const KEY = "workshop-photo";
const LONGEST_SIDE = 1600;
/** The pixels of a straightened blank sea, in the proportions of its sheet. */
const STRAIGHT = [840, 1188];

/**
 * A photo that is neither turned nor stretched.
 * @param {string | null} photo
 * @returns {Tracing}
 */
export const asTaken = (photo) => ({ photo, turns: 0, fitted: null });

/** The browser's storage has room only for the photo that was used last. Earlier ones can come back until the page is left. */
export class Photos {
  /** @type {Map<string | null, string>} data URLs, by their fingerprints */
  #urls = new Map();
  /** The fingerprint of the photo that was used last. */
  current = this.#add(recall(KEY));
  /** False if the browser has no room to keep it for the next visit. */
  kept = true;

  /** @param {Blob} file rejects if it is no picture */
  async open(file) {
    const url = URL.createObjectURL(file);
    const canvas = await shrunk(url).finally(() => URL.revokeObjectURL(url));
    const isBlankSea = cropToMarks(canvas);
    const photo = this.#add(canvas.toDataURL("image/jpeg", 0.85));
    this.#keep(photo);
    return { photo, wide: canvas.width > canvas.height, isBlankSea };
  }

  /**
   * @param {string | null} photo a fingerprint
   * @returns {string | null} its data URL, unless it is lost
   */
  use(photo) {
    if (photo && photo !== this.current) {
      // Another tab may have stored it.
      this.#add(recall(KEY));
      this.#keep(photo);
    }
    return this.#urls.get(photo) ?? null;
  }

  /** @param {(string | null)[]} photos the fingerprints of those that lie under any board */
  keepOnly(photos) {
    if (!this.current || photos.includes(this.current)) return;
    // Another tab may have stored its own photo since.
    if (recall(KEY) === this.#urls.get(this.current)) remember(KEY, null);
    this.current = null;
  }

  /** @param {string | null} url */
  #add(url) {
    if (!url) return null;
    const photo = fingerprint(url);
    this.#urls.set(photo, url);
    return photo;
  }

  /** @param {string | null} photo */
  #keep(photo) {
    this.current = photo;
    const url = this.#urls.get(photo);
    if (!url) return;
    this.kept = remember(KEY, url);
    if (!this.kept) remember(KEY, null);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {boolean} whether it shows a printed blank sea; if not, it stays as it is
 */
function cropToMarks(canvas) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const taken = pen.getImageData(0, 0, canvas.width, canvas.height);
  const corners = cornersIn(taken);
  if (!corners) return false;
  [canvas.width, canvas.height] = STRAIGHT;
  const straight = pen.createImageData(canvas.width, canvas.height);
  straighten(taken, corners, straight);
  pen.putImageData(straight, 0, 0);
  return true;
}

/** @param {string} url */
async function shrunk(url) {
  const image = new Image();
  image.src = url;
  await image.decode();
  const scale = Math.min(LONGEST_SIDE / Math.max(image.width, image.height), 1);
  const canvas = document.createElement("canvas");
  canvas.width = image.width * scale;
  canvas.height = image.height * scale;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}
