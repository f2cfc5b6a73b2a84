/** The boards of a shelf as buttons, each with its name and a picture that the host draws. */

import { find, html, picture } from "../dom.js";
import { Failure, ask } from "../http.js";
import { t } from "../words.js";
import { draftOf, nameOf } from "./shelf.js";

/** @import { BoardPreview } from "../types.js" */
/** @import { Board } from "./shelf.js" */

/** @type {Map<string, Promise<BoardPreview | null>>} by the draft as text */
const previews = new Map();
/** @type {Promise<unknown>} Previews are asked for one after the other, so that the next stroke's review waits for one at most. */
let asking = Promise.resolve();

/**
 * Null if the board is damaged, or the host cannot be reached.
 * @param {string} game
 * @param {Board} board
 * @returns {Promise<BoardPreview | null>}
 */
export function previewOf(game, board) {
  const draft = draftOf(board);
  const key = JSON.stringify(draft);
  const known = previews.get(key);
  if (known) return known;
  const preview = asking
    .then(() => ask(`/ui/editors/${game}/preview`, draft))
    .catch((error) => {
      if (!(error instanceof Failure && error.status === 422)) previews.delete(key);
      return null;
    });
  previews.set(key, preview);
  return (asking = preview);
}

/** @param {Board} board */
export const titleOf = (board) => nameOf(board) || t("No. {n}", { n: board.number });

export class Tiles {
  #holder;
  #game;
  #tapped;
  /** @type {Map<string, {button: HTMLButtonElement, board: Board, drawn?: string}>} by the board's id */
  #tiles = new Map();

  /**
   * @param {HTMLElement} holder it is `aria-busy` while pictures are on their way
   * @param {string} game
   * @param {(board: Board) => void} tapped
   */
  constructor(holder, game, tapped) {
    this.#holder = holder;
    this.#game = game;
    this.#tapped = tapped;
  }

  /**
   * Buttons that stay are not made anew, so they keep the focus.
   * @param {Board[]} boards
   * @param {(board: Board) => {pressed: boolean, note?: string}} describe
   */
  show(boards, describe) {
    for (const [id, { button }] of this.#tiles) {
      if (boards.some((board) => board.id === id)) continue;
      button.remove();
      this.#tiles.delete(id);
    }
    boards.forEach((board, index) => {
      const { button } = Object.assign(this.#tiles.get(board.id) ?? this.#add(board), { board });
      const { pressed, note = "" } = describe(board);
      button.setAttribute("aria-pressed", String(pressed));
      find("bdi", HTMLElement, button).textContent = button.title = titleOf(board);
      find("small", HTMLElement, button).textContent = note;
      if (this.#holder.children[index] !== button) this.#holder.insertBefore(button, this.#holder.children[index] ?? null);
    });
    this.#holder.ariaBusy = String(boards.length > 0);
  }

  /** Bring the pictures up to date. */
  async draw() {
    const shown = [...this.#tiles.values()].map((tile) => ({ tile, board: tile.board }));
    for (const { tile, board } of shown) {
      const preview = await previewOf(this.#game, board);
      if (tile.board !== board) return;
      if (preview && preview.picture !== tile.drawn) find(".thumb", HTMLElement, tile.button).replaceChildren(picture(preview.picture));
      tile.drawn = preview?.picture;
    }
    this.#holder.ariaBusy = "false";
  }

  /** @param {string} id */
  buttonOf(id) {
    return this.#tiles.get(id)?.button;
  }

  /** @param {Board} board */
  #add(board) {
    const button = html("button", { type: "button" }, html("span", { class: "thumb" }), html("bdi"), html("small"));
    const tile = { button, board };
    button.addEventListener("click", () => this.#tapped(tile.board));
    this.#tiles.set(board.id, tile);
    return tile;
  }
}
