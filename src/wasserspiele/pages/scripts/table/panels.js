/** The dialog whose contents the server writes, and the buttons that it writes into it and into the notices. */

import { find, html, present } from "../dom.js";
import { ask, deliver, deliverAndGo, messageOf, request } from "../http.js";
import { t } from "../words.js";

/** @import { Connection } from "./connection.js" */

/**
 * @param {string} question
 * @param {string} deed what the button that confirms says
 * @returns {Promise<boolean>}
 */
function isMeant(question, deed) {
  const dialog = find("#question", HTMLDialogElement);
  find("p", HTMLElement, dialog).textContent = question;
  find('[value="yes"]', HTMLElement, dialog).textContent = deed;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

export class Panels {
  #dialog = find("#panel", HTMLDialogElement);
  #contents = find("#panel .contents");
  #connection;
  #showError;
  #name = "";
  #markup = "";
  /** The seat for which a private link was asked last. */
  #linkSeat = 0;
  /** The key of the invitation by which the viewer came. */
  invitation = "";

  /**
   * @param {Connection} connection
   * @param {(message: string) => void} showError for when no dialog is open
   */
  constructor(connection, showError) {
    this.#connection = connection;
    this.#showError = showError;
    document.addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("button");
      if (button) void this.#reporting(() => this.#press(button));
    });
    this.#dialog.addEventListener("submit", (event) => {
      const form = event.target;
      if (!(form instanceof HTMLFormElement && "claim" in form.dataset)) return;
      event.preventDefault();
      void this.#reporting(() => this.#claim(new FormData(form)));
    });
  }

  /** @param {string} name */
  open(name) {
    return this.#reporting(() => this.#load(name));
  }

  /** Follow a change at the table. */
  refresh() {
    if (!this.#dialog.open) return;
    if (this.#name === "people" || this.#name === "ending") this.#load(this.#name, true).catch(() => {});
    if (this.#name === "invitation" && this.#dialog.querySelector("[data-inviting]")) {
      if (!this.#connection.known.waiting) this.#dialog.close();
    }
  }

  /**
   * @param {string} name
   * @param {boolean} [quietly] only if it is still open
   */
  async #load(name, quietly = false) {
    const address = `${this.#connection.path}/${name}`;
    const response = await (name === "link" ? deliver(address, { seat: this.#linkSeat }) : request(address));
    const markup = await response.text();
    if (quietly && (!this.#dialog.open || name !== this.#name || markup === this.#markup)) return;
    [this.#name, this.#markup] = [name, markup];
    this.#contents.innerHTML = markup;
    find("#menu", HTMLDialogElement).close();
    present(this.#dialog);
    const later = this.#contents.querySelector("[data-later]");
    if (later) void this.#fill(later);
  }

  /** @param {Element} part one that takes the coach some time */
  async #fill(part) {
    try {
      part.innerHTML = await (await request(`${this.#connection.path}/${part.getAttribute("data-later")}`)).text();
    } catch (error) {
      part.replaceChildren(html("p", { class: "soft small" }, messageOf(error)));
    }
  }

  /** @param {HTMLButtonElement} button */
  async #press(button) {
    const { panel, link, command, go, sure, network, copy } = button.dataset;
    if (sure && !(await isMeant(sure, button.textContent ?? ""))) return;
    if (panel) await this.#load(panel);
    if (link) {
      this.#linkSeat = Number(link);
      await this.#load("link");
    }
    if (command) await this.#connection.send(JSON.parse(command));
    if (go) await deliverAndGo(`${this.#connection.path}/${go}`, {}, button);
    if (network !== undefined) {
      await ask("/ui/network", {});
      await Promise.all([this.#connection.refresh(), this.#dialog.open && this.#load(this.#name)]);
    }
    if (copy !== undefined) await this.#copy(button);
  }

  /** @param {HTMLButtonElement} button */
  async #copy(button) {
    const link = find(".link input", HTMLInputElement, this.#dialog);
    link.select();
    // Over plain http there is no clipboard API, but the old command still works.
    const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
    if (copied || document.execCommand("copy")) button.textContent = t("Copied");
  }

  /** @param {FormData} form */
  async #claim(form) {
    const seat = form.get("seat") ? Number(form.get("seat")) : null;
    const { name, look } = /** @type {Record<string, string>} */ (Object.fromEntries(form));
    await this.#connection.send({ verb: "claim", key: this.invitation, seat, name, look });
    this.#dialog.close();
  }

  /** @param {() => Promise<void>} work */
  async #reporting(work) {
    const notice = find(":scope > .notice", HTMLElement, this.#dialog);
    notice.textContent = "";
    try {
      await work();
    } catch (error) {
      find("#menu", HTMLDialogElement).close();
      if (this.#dialog.open) notice.textContent = messageOf(error);
      else this.#showError(messageOf(error));
    }
  }
}
