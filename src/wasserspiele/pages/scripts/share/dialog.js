/** The dialog that shares a link. The host writes its contents. A page needs only the stylesheet `sharing.css`. */

import { find, html, present, svg } from "../dom.js";
import { ask, messageOf, request } from "../http.js";
import { t } from "../words.js";
import "./link.js";

const PATIENCE_MS = 30_000;

/**
 * @param {string} path of the route that makes the link
 * @param {object} [body] what the route needs to know
 */
export function shareLink(path, body) {
  if (document.getElementById("sharing")) return;
  const cross = svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: "M6 6l12 12M18 6L6 18" }));
  const closer = html("form", { method: "dialog", class: "closer" }, html("button", { class: "quiet square", "aria-label": t("Close") }, cross));
  const contents = html("div", { class: "stack" }, html("h2", { id: "sharing-title" }, t("Share")));
  const problem = html("p", { class: "notice bad", role: "alert" });
  const dialog = html("dialog", { id: "sharing", "aria-labelledby": "sharing-title", tabindex: -1 }, closer, contents, problem);
  let kind = "";
  let latest = 0;

  /** @param {() => Promise<unknown>} [first] */
  async function load(first) {
    const asked = ++latest;
    dialog.dataset.state = "loading";
    problem.textContent = "";
    try {
      await first?.();
      const markup = await (await request(`${path}?kind=${kind}`, body, PATIENCE_MS)).text();
      if (asked !== latest) return;
      const wasPicking = Boolean(contents.querySelector(".segments :focus"));
      contents.innerHTML = markup;
      (wasPicking ? find(":checked", HTMLElement, contents) : dialog).focus();
      dialog.dataset.state = "shown";
    } catch (error) {
      if (asked !== latest) return;
      problem.textContent = messageOf(error);
      dialog.dataset.state = "failed";
    }
  }

  /** @param {boolean} large whether the QR code fills the screen */
  function enlarge(large) {
    dialog.classList.toggle("large", large);
    find("[data-enlarge]", HTMLElement, dialog).setAttribute("aria-pressed", String(large));
  }

  /** @param {Event} event one that would close the dialog */
  function shrinkFirst(event) {
    if (!dialog.classList.contains("large")) return;
    event.preventDefault();
    enlarge(false);
  }

  dialog.addEventListener("change", ({ target }) => {
    kind = /** @type {HTMLInputElement} */ (target).value;
    void load();
  });
  dialog.addEventListener("click", (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.closest("[data-enlarge]")) enlarge(!dialog.classList.contains("large"));
    if (target.closest("[data-open-home]")) void load(() => ask("/ui/network", {}));
  });
  dialog.addEventListener("cancel", shrinkFirst);
  dialog.addEventListener("submit", shrinkFirst);
  dialog.addEventListener("close", () => dialog.remove());
  /** @type {HTMLDialogElement | null} */ (document.querySelector("#menu"))?.close();
  document.body.append(dialog);
  present(dialog);
  void load();
}

/**
 * Have every button with `data-share` open the dialog, also one that appears later.
 * @param {string} path
 * @param {() => object} [body]
 */
export function offerSharing(path, body) {
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("[data-share]")) shareLink(path, body?.());
  });
}
