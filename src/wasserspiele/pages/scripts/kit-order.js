/** The form of `kit-order.html`, for a board or set-up that only the page knows. */

import { downloadOnSubmit } from "./download.js";
import { request } from "./http.js";
import { t } from "./words.js";

/**
 * @param {HTMLFormElement} form
 * @param {string} game
 * @param {() => Promise<object>} start the position to print
 * @param {() => string[]} [looks] those of the seats, in order
 */
export function offerKit(form, game, start, looks = () => []) {
  const send = async (/** @type {URLSearchParams} */ edition) => request(`/ui/kits/${game}.pdf?${edition}`, { start: await start(), looks: looks() });
  downloadOnSubmit(form, send, t("Your kit is being drawn …"), t("Done. Print it at actual size, not “fit to page”."));
}
