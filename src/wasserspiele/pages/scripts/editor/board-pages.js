/** The dialog of `board-pages.html`: several boards from the shelf as one PDF, a page for each. */

import { find } from "../dom.js";
import { downloadOnSubmit } from "../download.js";
import { ask, request } from "../http.js";
import { pagesText } from "../kit-order.js";
import { t } from "../words.js";
import { Tiles, previewOf, titleOf } from "./tiles.js";

/** @import { CodesTarget } from "../types.js" */
/** @import { Board, Shelf } from "./shelf.js" */

/**
 * @param {string} game
 * @param {Shelf} shelf
 */
export function offerBoardPages(game, shelf) {
  const dialog = find("#board-pages", HTMLDialogElement);
  const form = find("form.stack", HTMLFormElement, dialog);
  const count = find(".page-count", HTMLElement, form);
  const tiles = new Tiles(find(".boards", HTMLElement, form), game, ({ id }) => {
    if (!unticked.delete(id)) unticked.add(id);
    show();
  });
  /** @type {Set<string>} */
  const unticked = new Set();
  /** @type {Promise<Map<Board, object | null | undefined>>} the shelf's boards, with the start of each that can be played */
  let starts = Promise.resolve(new Map());

  async function chosen() {
    return [...(await starts)].flatMap(([board, start]) => (start && !unticked.has(board.id) ? [{ start, name: titleOf(board) }] : []));
  }

  async function show() {
    const all = await starts;
    const describe = (/** @type {Board} */ board) => (all.get(board) ? { pressed: !unticked.has(board.id) } : { pressed: false, note: t("not ready") });
    tiles.show([...all.keys()], describe);
    const { length } = await chosen();
    count.textContent = length ? pagesText(length) : t("Choose at least one board.");
    await tiles.draw();
  }

  async function showTarget() {
    /** @type {CodesTarget | null} */
    const target = await ask(`/ui/kits/${game}/codes`).catch(() => null);
    find(".codes-target", HTMLElement, form).textContent = target ? t("The codes lead to {site}", { site: target.site }) : "";
    find(".shut-in", HTMLElement, form).hidden = !target?.shut_in;
  }

  /** @param {URLSearchParams} fields */
  async function send(fields) {
    const boards = await chosen();
    if (!boards.length) throw new Error(t("Choose at least one board."));
    return request(`/ui/kits/${game}/boards.pdf?${fields}`, { boards });
  }

  find("#print-boards").addEventListener("click", () => {
    const boards = shelf.boards();
    starts = Promise.all(boards.map((board) => previewOf(game, board))).then(
      (previews) => new Map(boards.map((board, index) => [board, previews[index]?.start])),
    );
    count.textContent = "";
    dialog.showModal();
    show();
    showTarget();
  });
  for (const button of [...form.querySelectorAll("button")].filter(({ dataset }) => dataset.all)) {
    button.addEventListener("click", () => {
      for (const { id } of shelf.boards()) unticked[button.dataset.all === "true" ? "delete" : "add"](id);
      show();
    });
  }
  downloadOnSubmit(form, send, t("Your pages are being drawn …"), t("Done. Print it at actual size, not “fit to page”."));
}
