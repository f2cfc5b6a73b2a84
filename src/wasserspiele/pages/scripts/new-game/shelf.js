/** The boards from the editor's shelf, to choose one for the game. */

import { find } from "../dom.js";
import { Shelf, isSame } from "../editor/shelf.js";
import { Tiles, previewOf } from "../editor/tiles.js";
import { t } from "../words.js";

/** @import { Board } from "../editor/shelf.js" */
/** @import { Input } from "./input.js" */

/**
 * @param {HTMLElement} box it stays hidden if the shelf is empty
 * @param {string} game
 * @param {(start: Input["start"]) => void} chosen gets null if the board in use is tapped again
 * @returns {(start: Input["start"]) => void} marks the board with this start as the one in use
 */
export function offerShelf(box, game, chosen) {
  const boards = new Shelf(game).boards();
  /** @type {Map<Board, Input["start"]>} */
  const starts = new Map();
  /** @type {Input["start"]} */
  let inUse = null;
  const isInUse = (/** @type {Board} */ board) => Boolean(inUse) && isSame(starts.get(board), inUse);
  const tiles = new Tiles(find(".boards", HTMLElement, box), game, async (board) => {
    const start = (await previewOf(game, board))?.start;
    if (start) chosen(isSame(start, inUse) ? null : start);
  });

  /** Pictures are asked for only once their part of the form is open. */
  async function show() {
    tiles.show(boards, describe);
    if (box.closest("details")?.open === false) return;
    for (const board of boards) starts.set(board, (await previewOf(game, board))?.start ?? null);
    tiles.show(boards, describe);
    await tiles.draw();
  }

  /** @param {Board} board */
  function describe(board) {
    return { pressed: isInUse(board), note: starts.get(board) === null ? t("not ready") : "" };
  }

  box.hidden = !boards.length;
  box.closest("details")?.addEventListener("toggle", show);
  return (start) => {
    inUse = start;
    show();
  };
}
