/** The form of `kit-order.html`, for a board or set-up that only the page knows. */

import { find } from "./dom.js";
import { download } from "./download.js";
import { messageOf, request } from "./http.js";
import { t } from "./words.js";

/**
 * @param {HTMLFormElement} form
 * @param {string} game
 * @param {() => Promise<object>} start the position to print
 * @param {() => string[]} [looks] those of the seats, in order
 */
export function offerKit(form, game, start, looks = () => []) {
  const status = find("[role=status]", HTMLElement, form);
  let busy = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    status.classList.remove("bad");
    status.textContent = t("Your kit is being drawn …");
    try {
      const edition = new URLSearchParams([...new FormData(form)].map(([key, value]) => [key, String(value)]));
      const response = await request(`/ui/kits/${game}.pdf?${edition}`, { start: await start(), looks: looks() });
      const name = response.headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
      download(await response.blob(), name ?? `${game}.pdf`);
      status.textContent = t("Done. Print it at actual size, not “fit to page”.");
    } catch (error) {
      status.classList.add("bad");
      status.textContent = messageOf(error);
    }
    busy = false;
  });
}
