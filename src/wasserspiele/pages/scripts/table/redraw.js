/** The board and the seats are drawn with the seats' looks, which change when a guest picks one or a bot takes over. */

import { find } from "../dom.js";
import { request } from "../http.js";
import { Parts } from "../stage/parts.js";

const PICTURES = ".board .picture > svg, .seat .portrait > svg, .seat .gauge > svg";

/**
 * Take the pictures from a fresh copy of the page. All else stays as it is, such as an open dialog.
 * @param {import("../stage/stage.js").Stage} stage
 * @param {string} tableId
 */
export async function redraw(stage, tableId) {
  const fresh = document.createElement("template");
  fresh.innerHTML = await (await request(`/tables/${tableId}`)).text();
  // What the page itself has drawn on the board stays too.
  find(".underlay", SVGElement, fresh.content).replaceWith(find(".underlay", SVGElement, stage.element));
  const pictures = fresh.content.querySelectorAll(PICTURES);
  for (const [index, shown] of stage.element.querySelectorAll(PICTURES).entries()) {
    if (shown.closest(".portrait")) shown.setAttribute("viewBox", pictures[index].getAttribute("viewBox") ?? "");
    shown.replaceChildren(...pictures[index].childNodes);
  }
  stage.parts = new Parts();
  for (const layer of document.querySelectorAll('#menu [name="layer"]')) layer.dispatchEvent(new Event("change"));
}
