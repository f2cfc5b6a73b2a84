/** From page to page. A page's address stands after the `#` of the shell's, where no file host has to know it. */

import { download } from "../../../pages/scripts/download.js";
import { tableKeyOf, withDatabase } from "../database.js";
import { Frames } from "./frames.js";
import { language, takeCookie } from "./language.js";
import { say } from "./notices.js";

/** @import { Release, Shell } from "../types.js" */
/** @import { Python } from "./python.js" */

/** @typedef {Parameters<Shell["go"]>[1]} How */

/** Stands for the release's folder in the start page that the builder has drawn. */
const ROOT_MARK = "/ROOT-OF-THE-APP";

/** @param {string} address */
const withoutHash = (address) => address.split("#")[0];

export class Navigation {
  /** Of the page that is shown, without the release's folder. */
  address = "";
  #folder;
  #python;
  #frames;
  #arrived;
  #journeys = 0;
  /** @type {object | null} Stands for the latest page. Earlier ones may still run for a moment. */
  #shown = null;

  /**
   * @param {Release} release
   * @param {Python} python
   * @param {(address: string, shown: Promise<void>) => void} arrived called with each new page
   */
  constructor({ folder }, python, arrived) {
    this.#folder = folder;
    this.#python = python;
    this.#frames = new Frames(folder);
    this.#arrived = arrived;
    addEventListener("popstate", () => void this.followAddressBar());
  }

  /** Whether somebody has tapped a button of the start page, which then asks who plays or waits for its table. */
  get isStartingGame() {
    return this.address === "/" && Boolean(this.#frames.window?.document?.querySelector("[aria-disabled], dialog[open]"));
  }

  followAddressBar() {
    // A shared link has only its text after the `#`. One that was copied from the address bar may come back escaped.
    const hash = location.hash.replace("#/shared%23", "#");
    return this.#go(hash.startsWith("#/") ? hash.slice(1) : hash ? `/shared${hash}` : "/", "replaceState");
  }

  /**
   * @param {string} address
   * @param {"pushState" | "replaceState"} entry what becomes of the browser's history
   * @param {How} [how]
   * @returns {Promise<void>}
   */
  async #go(address, entry, how = {}) {
    const page = this.#frames.window;
    if (page && !how.method && address !== this.address && withoutHash(address) === withoutHash(this.address)) {
      this.#enter(address, entry);
      return page.location.replace(this.#folder + (address.includes("#") ? address : `${address}#`));
    }
    const journey = ++this.#journeys;
    const early = this.#python.isReady || how.method ? undefined : await this.#snapshot(withoutHash(address));
    if (journey !== this.#journeys) return;
    if (early === undefined) return this.#fetch(address, entry, how, journey);
    await this.#show(address, entry, early);
    // A table's snapshot is shown only while it is true. The start page's may be out of date.
    if (withoutHash(address) === "/") void this.#correct(early, journey);
  }

  /**
   * @param {string} address
   * @param {"pushState" | "replaceState"} entry
   * @param {NonNullable<How>} how
   * @param {number} journey
   * @returns {Promise<void>}
   */
  async #fetch(address, entry, { method = "GET", body = new Uint8Array(), download: name }, journey) {
    const answer = await this.#python.ask({ method, address: withoutHash(address), body, asPage: true });
    const headers = new Map(answer.headers);
    const type = headers.get("Content-Type") ?? "";
    takeCookie(headers.get("Set-Cookie") ?? null);
    const next = headers.get("Location");
    if (!next && !type.startsWith("text/html")) {
      const attached = headers.get("Content-Disposition")?.match(/filename="(.+)"/)?.[1];
      return download(new Blob([answer.body], { type }), attached ?? name ?? "");
    }
    if (journey !== this.#journeys) return;
    if (!next) return this.#show(address, entry, new TextDecoder().decode(answer.body));
    const hash = next.includes("#") ? "" : address.slice(withoutHash(address).length);
    return this.#fetch(this.#within(next) + hash, entry, {}, journey);
  }

  /**
   * @param {string} early the start page as it is shown
   * @param {number} journey
   */
  async #correct(early, journey) {
    await this.#python.started();
    // Somebody who has tapped meanwhile is on the way to another page.
    const isLeaving = () => journey !== this.#journeys || this.isStartingGame;
    if (isLeaving()) return;
    const { body } = await this.#python.ask({ method: "GET", address: "/", body: new Uint8Array(), asPage: true });
    const html = new TextDecoder().decode(body);
    if (html === early || isLeaving()) return;
    const scrolled = this.#frames.window?.scrollY ?? 0;
    await this.#show(this.address, "replaceState", html);
    this.#frames.window?.scrollTo(0, scrolled);
  }

  /** @param {string} address */
  async #snapshot(address) {
    const key = tableKeyOf(address);
    const kept = await withDatabase(this.#folder, async (database) => {
      const snapshot = await database.get("snapshots", address);
      const isTrue = !key || snapshot?.row === (await database.get("texts", key));
      return isTrue && snapshot?.folder === this.#folder && snapshot.language === language() ? snapshot.html : undefined;
    }).catch(() => undefined);
    if (kept || address !== "/") return kept;
    const drawn = await fetch(`${this.#folder}/start-${language()}.html`).catch(() => null);
    return drawn?.ok ? (await drawn.text()).replaceAll(ROOT_MARK, new URL(this.#folder).pathname) : undefined;
  }

  /**
   * @param {string} address
   * @param {"pushState" | "replaceState"} entry
   * @param {string} html
   */
  async #show(address, entry, html) {
    const python = this.#python;
    const shown = {};
    this.#shown = shown;
    const isShown = () => this.#shown === shown;
    python.stopListening();
    this.#enter(address, entry);
    const showing = this.#frames.show({
      html,
      address: this.#folder + address,
      ask: (to, method, body) => python.ask({ method, address: this.#within(to), body, asPage: false }),
      listen: (to, hear) => (isShown() ? python.listen(this.#within(to), hear) : () => {}),
      go: (to, how) => void (isShown() && this.#go(this.#within(to), "pushState", how)),
      reload: () => void (isShown() && this.#go(this.address, "replaceState")),
      moved: () => {
        if (!isShown()) return;
        this.#enter(this.#within(this.#frames.window?.location.href ?? ""), "replaceState");
        this.#frames.showTitle();
      },
    });
    this.#arrived(withoutHash(address), showing);
    await showing;
    say("no-page", false);
  }

  /**
   * @param {string} address
   * @param {"pushState" | "replaceState"} entry
   */
  #enter(address, entry) {
    const kind = address === this.address ? "replaceState" : entry;
    const shown = location.pathname + location.search + (address === "/" ? "" : `#${address}`);
    this.address = address;
    // Safari allows only a hundred changes of the history in ten seconds.
    if (shown !== location.pathname + location.search + location.hash) history[kind](null, "", shown);
  }

  /** @param {string} address in the release's folder */
  #within(address) {
    return new URL(address, this.#folder).href.slice(this.#folder.length);
  }
}
