/** The form of `kit-order.html`: its parts and sets, its count of pages, and a board or set-up that only the page knows. */

import { find } from "./dom.js";
import { downloadOnSubmit, fieldsOf } from "./download.js";
import { ask, messageOf, request } from "./http.js";
import { t } from "./words.js";

/** @import { PageCount } from "./types.js" */

/** @param {number} n */
export const pagesText = (n) => (n === 1 ? t("1 page") : t("{n} pages", { n }));

/**
 * @param {HTMLFormElement} form
 * @param {string} game
 * @param {() => Promise<object>} start the position to print
 * @param {() => string[]} [looks] those of the seats, in order
 * @returns {() => void} to be called when the start has changed
 */
export function offerKit(form, game, start, looks = () => []) {
  const shown = find(".page-count", HTMLElement, form);
  const parts = () => partsIn(form).flatMap((box) => (box.checked ? [box.dataset.part] : [])).join();
  let isInView = false;
  let counts = 0;

  /** @param {URLSearchParams} fields */
  async function send(fields) {
    if (!parts()) throw new Error(t("Choose at least one part."));
    return request(`/ui/kits/${game}.pdf?${fields}&parts=${parts()}`, { start: await start(), looks: looks() });
  }

  async function counted() {
    const sets = find("[name=sets]", HTMLInputElement, form);
    if (!parts()) return t("Choose at least one part.");
    if (!sets.checkValidity()) return sets.validationMessage;
    /** @type {PageCount} */
    const { pages, problem } = await ask(`/ui/kits/${game}/pages?${fieldsOf(form)}&parts=${parts()}`, { start: await start() });
    return pages ? pagesText(pages) : problem;
  }

  /** The host draws the kit to count it, so it is asked only while the form can be seen. */
  async function count() {
    const mine = (counts += 1);
    shown.ariaBusy = String(isInView);
    if (!isInView) return;
    const text = await counted().catch(messageOf);
    if (mine !== counts) return;
    shown.textContent = text;
    shown.ariaBusy = "false";
  }

  downloadOnSubmit(form, send, t("Your kit is being drawn …"), t("Done. Print it at actual size, not “fit to page”."));
  form.addEventListener("input", count);
  // A folded field that is invalid could not show its message.
  form.addEventListener("invalid", () => (find(".kit-parts", HTMLDetailsElement, form).open = true), true);
  new IntersectionObserver((entries) => {
    isInView = entries[entries.length - 1].isIntersecting;
    count();
  }).observe(form);
  return count;
}

/**
 * Tick one part alone, or those of the whole kit.
 * @param {HTMLFormElement} form
 * @param {string | null} part
 */
export function chooseParts(form, part) {
  for (const box of partsIn(form)) box.checked = part ? box.dataset.part === part : box.defaultChecked;
  find(".kit-parts", HTMLDetailsElement, form).open = Boolean(part);
  find(".whole-kit", HTMLElement, form).hidden = Boolean(part);
  find("[name=sets]", HTMLInputElement, form).value = "1";
}

/** @param {HTMLFormElement} form */
const partsIn = (form) => [...form.querySelectorAll("input")].filter((input) => input.dataset.part);
