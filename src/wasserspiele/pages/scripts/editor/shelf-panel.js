/** The shelf beside an editor: opening a board, and naming, copying and deleting the one that is open. */

import { find, html } from "../dom.js";
import { t } from "../words.js";
import { current, nameOf } from "./shelf.js";
import { Tiles, titleOf } from "./tiles.js";

/** @import { Drafts } from "./drafts.js" */
/** @import { Board, Shelf } from "./shelf.js" */

/** A picture is drawn anew only after a pause in the drawing. */
const PAUSE_MS = 400;

export class ShelfPanel {
  #shelf;
  #drafts;
  #tiles;
  #name = find("#name", HTMLInputElement);
  #named = "";
  #timer = 0;

  /**
   * @param {string} game
   * @param {Shelf} shelf
   * @param {Drafts<any, any>} drafts
   */
  constructor(game, shelf, drafts) {
    this.#shelf = shelf;
    this.#drafts = drafts;
    this.#tiles = new Tiles(find("#boards"), game, ({ id }) => id === drafts.id || drafts.open(id));
    this.#name.addEventListener("change", () => drafts.rename(this.#name.value.trim()));
    // On iOS a tap on a button leaves the focus in the input, and the name would go to the next board.
    addEventListener("click", ({ target }) => target instanceof Element && target.closest("button") && this.#name.blur(), true);
    find("#new-board").addEventListener("click", () => drafts.open(null));
    find("#copy-board").addEventListener("click", () => this.#withOpen((board) => this.#copy(board)));
    find("#delete-board").addEventListener("click", () => this.#withOpen((board) => this.#delete(board)));
  }

  show() {
    const boards = this.#shelf.boards();
    const open = boards.find(({ id }) => id === this.#drafts.id);
    this.#tiles.show(boards, ({ id }) => ({ pressed: id === open?.id, note: this.#shelf.isKept(id) ? "" : t("not kept") }));
    find("#shelf-empty").hidden = boards.length > 0;
    for (const button of document.querySelectorAll("#copy-board, #delete-board")) button.ariaDisabled = String(!open);
    const name = open ? nameOf(open) : "";
    const named = `${this.#drafts.id} ${name}`;
    // What is being typed stays, unless the name has changed.
    if (named !== this.#named) this.#name.value = name;
    this.#named = named;
    this.#name.placeholder = open && !name ? titleOf(open) : "";
    this.#reveal();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#tiles.draw(), PAUSE_MS);
  }

  /** Scroll the shelf to the open board, and leave the page where it is. */
  #reveal() {
    const holder = find("#boards");
    const button = this.#tiles.buttonOf(this.#drafts.id);
    if (!button) return;
    const least = button.offsetTop + button.offsetHeight - holder.clientHeight;
    holder.scrollTop = Math.min(Math.max(holder.scrollTop, least), button.offsetTop);
  }

  /** @param {(board: Board) => void} use */
  #withOpen(use) {
    const board = this.#shelf.get(this.#drafts.id);
    if (board) use(board);
  }

  /** @param {Board} board */
  #copy(board) {
    const room = this.#name.maxLength - t("{name} (copy)", { name: "" }).length;
    const name = t("{name} (copy)", { name: [...titleOf(board)].slice(0, room).join("") });
    const step = current(board);
    const copy = "name" in step ? this.#shelf.fresh([{ ...step, name }]) : { ...this.#shelf.fresh([step]), name };
    this.#shelf.put(copy);
    this.#drafts.open(copy.id);
  }

  /**
   * The way back stays open until the page is left.
   * @param {Board} board
   */
  #delete(board) {
    const back = html("button", { class: "quiet" }, t("Bring it back"));
    const line = html("li", { class: "notice" }, html("span", {}, t("Deleted: {name}", { name: titleOf(board) })), back);
    back.addEventListener("click", () => {
      this.#shelf.put(board);
      this.#drafts.open(board.id);
      this.#tiles.buttonOf(board.id)?.focus();
      line.remove();
    });
    this.#drafts.remove();
    find("#deleted").prepend(line);
  }
}
