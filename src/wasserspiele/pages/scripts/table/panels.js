/** The dialog whose contents the server writes, and the buttons that it writes into it and into the notices. */

import { find, html, present } from "../dom.js";
import { ask, deliver, deliverAndGo, messageOf, request } from "../http.js";
import { isMeant } from "../question.js";
import "../share/link.js";
import { keyInAddress } from "./arrival.js";
import { ignoreSecondTap } from "../double-tap.js";

/** @import { Connection } from "./connection.js" */

export class Panels {
  #dialog = find("#panel", HTMLDialogElement);
  #contents = find("#panel .contents");
  #connection;
  #showError;
  #name = "";
  #markup = "";
  /** The seat for which a private link was asked last. */
  #linkSeat = 0;
  /** The look that the viewer has picked in the form for joining. What the form ticks by itself is only a proposal. */
  #pickedLook = "";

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
    this.#dialog.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "look") this.#pickedLook = target.value;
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
    if (["people", "ending", "joining"].includes(this.#name)) this.#load(this.#name, true).catch(() => {});
    if (this.#dialog.querySelector("[data-inviting]") && !this.#connection.known.waiting) this.#dialog.close();
  }

  /**
   * @param {string} name
   * @param {boolean} [quietly] only if it is still open
   */
  async #load(name, quietly = false) {
    const address = `${this.#connection.path}/${name}`;
    const response = await (name === "link" ? deliver(address, { seat: this.#linkSeat }) : request(address, name === "code" ? {} : undefined));
    const markup = await response.text();
    if (quietly && (!this.#dialog.open || name !== this.#name || markup === this.#markup)) return;
    this.#name = name;
    this.#markup = markup;
    if (quietly && this.#renewChoices(markup)) return;
    this.#pickedLook = "";
    this.#contents.innerHTML = markup;
    find("#menu", HTMLDialogElement).close();
    present(this.#dialog);
    const later = this.#contents.querySelector("[data-later]");
    if (later) void this.#fill(later);
    const code = this.#contents.querySelector("[data-seconds]");
    if (code) this.#dropWhenExpired(code);
  }

  /** @param {Element} code an invitation's. The link takes its place, so that nobody reads out one that no longer works. */
  #dropWhenExpired(code) {
    setTimeout(() => code.isConnected && this.#dialog.open && this.open("invitation"), 1000 * Number(code.getAttribute("data-seconds")));
  }

  /**
   * While others join, only the free looks and seats change: a name that is being typed stays untouched.
   * @param {string} markup
   * @returns {boolean} whether both the old and the new contents are the form for joining
   */
  #renewChoices(markup) {
    const fresh = html("template");
    fresh.innerHTML = markup;
    const shown = this.#contents.querySelector("[data-choices]");
    const renewed = fresh.content.querySelector("[data-choices]");
    if (!shown || !renewed) return false;
    const seat = shown.querySelector('[name="seat"]:checked')?.getAttribute("value");
    shown.replaceWith(renewed);
    for (const input of renewed.querySelectorAll("input")) {
      if (input.value === (input.name === "look" ? this.#pickedLook : seat)) input.checked = true;
    }
    return true;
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
    const { panel, link, command, follow, go, sure, network } = button.dataset;
    if (sure && !(await isMeant(sure, button.textContent ?? ""))) return;
    if (panel) await this.#load(panel);
    if (link) {
      this.#linkSeat = Number(link);
      await this.#load("link");
    }
    if (command) {
      // The answer may put another button in this one's place.
      ignoreSecondTap(button.closest(".contents, .requests") ?? button);
      await this.#connection.send(JSON.parse(command));
    }
    if (follow !== undefined) await this.#follow();
    if (go) await deliverAndGo(`${this.#connection.path}/${go}`, {}, button);
    if (network) {
      await ask(network, {});
      await Promise.all([this.#connection.refresh(), this.#dialog.open && this.#load(this.#name)]);
    }
  }

  /** @param {FormData} form */
  async #claim(form) {
    const seat = form.get("seat") ? Number(form.get("seat")) : null;
    const { name, look } = /** @type {Record<string, string>} */ (Object.fromEntries(form));
    const picked = look === this.#pickedLook ? look : null;
    await this.#connection.send({ verb: "claim", key: keyInAddress("invite"), seat, name, look: picked });
    this.#dialog.close();
  }

  async #follow() {
    await this.#connection.send({ verb: "follow_link", key: keyInAddress("seat") });
    history.replaceState(null, "", location.pathname + location.search);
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
