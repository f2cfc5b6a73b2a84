/** Where the seats go on an upright screen: above the board, or beside a tall one if that leaves it larger. */

import { find } from "../dom.js";
import { Viewport } from "./framing.js";

/** A board is tall if its width is less than this share of its height. */
const TALL = 0.85;

/**
 * @param {HTMLElement} stage
 * @param {import("./framing.js").Box} box the board's
 */
export function layOut(stage, box) {
  const aspect = box[2] / box[3];
  stage.style.setProperty("--aspect", String(aspect));
  if (aspect >= TALL) return;
  const board = find(".board", HTMLElement, stage);
  const scaleWith = (/** @type {boolean} */ beside) => {
    stage.classList.toggle("seats-beside", beside);
    return new Viewport(box, [board.clientWidth, board.clientHeight]).scale;
  };
  let width = 0;
  const choose = () => {
    // A phone's height changes as its toolbars come and go. That must not rearrange the page.
    if (innerWidth !== width) stage.classList.toggle("seats-beside", scaleWith(true) > scaleWith(false));
    width = innerWidth;
  };
  choose();
  addEventListener("resize", choose);
}
