/** Showing pages. Each gets a new frame, so that its scripts start afresh while the shell and its Python stay. */

import { sayIn } from "./notices.js";

/** @import { Shell } from "../types.js" */

export class Frames {
  #folder;
  /** @type {HTMLIFrameElement | null} */
  #current = null;

  /** @param {string} folder of the release */
  constructor(folder) {
    this.#folder = folder;
  }

  /** Of the latest page. */
  get window() {
    return this.#current?.contentWindow ?? null;
  }

  /**
   * The page before stays in sight until the new one has its styles and scripts.
   * @param {Omit<Shell, "loaded">} shell
   * @returns {Promise<void>} fulfilled when the page is shown
   */
  show(shell) {
    const frame = Object.assign(document.createElement("iframe"), { src: `${this.#folder}/frame.html`, className: "coming" });
    if (this.#current) this.#current.className += " going";
    // The page before must fall silent before the new one speaks.
    this.window?.dispatchEvent(new PageTransitionEvent("pagehide"));
    this.#current = frame;
    return new Promise((resolve) => {
      const loaded = () => {
        if (frame !== this.#current) return;
        for (const other of document.querySelectorAll("iframe.going")) other.remove();
        frame.className = "";
        if (frame.contentDocument) sayIn(frame.contentDocument);
        frame.contentWindow?.focus();
        this.showTitle();
        resolve();
      };
      document.body.append(Object.assign(frame, { shell: { ...shell, loaded } }));
    });
  }

  showTitle() {
    const frame = this.#current;
    if (frame?.contentDocument?.title) document.title = frame.title = frame.contentDocument.title;
  }
}
