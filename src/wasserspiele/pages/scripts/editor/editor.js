/** What every editor shares: a shelf of drafts, the server's review of the open one, and the ways to play, print and save it. */

import { find, html } from "../dom.js";
import { download } from "../download.js";
import { Failure, ask, go, messageOf } from "../http.js";
import { chooseParts, offerKit } from "../kit-order.js";
import { handOver } from "../new-game/input.js";
import { shareLink } from "../share/dialog.js";
import { t } from "../words.js";
import { offerBoardPages } from "./board-pages.js";
import { Drafts } from "./drafts.js";
import { fileOf, onFile } from "./files.js";
import { ShelfPanel } from "./shelf-panel.js";
import { Shelf } from "./shelf.js";

/** @import { Findings, Opened, Remark } from "../types.js" */

/**
 * @template Look
 * @typedef {Omit<Findings, "look"> & {look: Look}} Review
 */

/**
 * What a game's own script supplies.
 * @template Draft, Look, Extras
 * @typedef {object} GameEditor
 * @property {() => void} draw shows the draft and the remarks on it
 * @property {(look: Look) => void} takeArt takes the art that came with a review
 * @property {(draft: Draft) => string} fileName
 * @property {Extras} extras those of a blank board; `Drafts` says what extras are
 * @property {Extras} [releasedExtras] those of a draft from release 1.0, if they differ
 * @property {(all: Extras[]) => void} [keepOnly] is told the extras of all boards, so that it can drop what none needs
 * @property {(extras: Extras) => Extras} carryOver what is left of the extras when a file is opened
 * @property {boolean} [takesPictures] whether the game's script deals with pictures that are dropped on the page
 */

const RETRY_MS = 3000;
/** A game's length is estimated only after a pause in the drawing, because that takes the server a while. */
const PAUSE_MS = 500;

const { game: gameName = "" } = find("#editor").dataset;
const address = `/ui/editors/${gameName}`;

/**
 * What the game's script needs from the start. It is asked for until the server answers.
 * @returns {Promise<any>}
 */
export function fetchMaterials() {
  return ask(`${address}/materials`).catch((error) => {
    notify(messageOf(error));
    return new Promise((retried) => setTimeout(retried, RETRY_MS)).then(() => notify("")).then(fetchMaterials);
  });
}

/** @param {string} text shown until it is closed or the draft changes; empty for none */
function notify(text) {
  const close = html("button", { class: "quiet" }, t("OK"));
  close.addEventListener("click", () => notify(""));
  find("#toast").replaceChildren(...(text ? [html("span", {}, text), close] : []));
}

/**
 * @template {object} Draft
 * @template Look, Extras
 */
export class Editor {
  /** @type {Remark[]} */
  remarks = [];
  /** @type {{draft: Draft, start: object | null} | null} the last draft that the server has reviewed */
  #reviewed = null;
  /** @type {Promise<void> | null} */
  #reviewing = null;
  #offline = false;
  #timer = 0;
  /** @type {string | null} what the form for printing was last opened for */
  #part = null;
  #drafts;
  #panel;
  #game;

  /**
   * @param {{first: Draft, maxBytes: number}} materials
   * @param {GameEditor<Draft, Look, Extras>} game
   */
  constructor({ first, maxBytes }, game) {
    this.#game = game;
    const shelf = new Shelf(gameName);
    this.#drafts = new Drafts(shelf, { draft: first, extras: game.extras }, () => this.#changed(), game.releasedExtras);
    this.#panel = new ShelfPanel(gameName, shelf, this.#drafts);
    addEventListener("storage", ({ key }) => {
      const id = shelf.idIn(key);
      if (id) this.#catchUpWithShelf(id);
    });
    // A page that the browser has kept for "back" has missed the changes of other pages.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#catchUpWithShelf(this.#drafts.id));
    find("#undo").addEventListener("click", () => this.#step(-1));
    find("#redo").addEventListener("click", () => this.#step(1));
    addEventListener("keydown", (event) => this.#shortcut(event));
    find("#play").addEventListener("click", () => this.#withStart((start) => this.#play(start)));
    find("#share").addEventListener("click", () => this.#withStart((start) => this.#share(start)));
    // A game without sheets has no kit to print.
    if (document.getElementById("kit")) {
      find("#print").addEventListener("click", () => this.#withStart(() => this.offerPart(null)));
      offerKit(find("#kit", HTMLFormElement), gameName, async () => this.#reviewed?.start ?? {});
    }
    if (document.getElementById("board-pages")) offerBoardPages(gameName, shelf);
    find("#save").addEventListener("click", () => download(fileOf(this.draft), `${game.fileName(this.draft)}.json`));
    // One byte too many is enough for the server to name the limit.
    onFile(
      "open",
      ({ type }) => !(game.takesPictures && type.startsWith("image/")),
      (file) => this.#open(file.slice(0, maxBytes + 1), file.name),
    );
  }

  get draft() {
    return this.#drafts.current;
  }

  get extras() {
    return this.#drafts.extras;
  }

  start() {
    this.#changed();
  }

  redraw() {
    this.#game.draw();
  }

  /** @param {string} text shown until it is closed or the draft changes */
  notify(text) {
    notify(text);
  }

  /** @param {string} text for screen readers */
  say(text) {
    find("#spoken").textContent = text;
  }

  /**
   * Make this the current draft, as one step that can be undone.
   * @param {Draft} draft
   * @param {string} [spoken] what a screen reader says about the change
   * @param {Extras} [extras] by default they stay as they are
   */
  commit(draft, spoken, extras) {
    this.#drafts.commit(draft, extras);
    if (spoken) this.say(spoken);
  }

  /**
   * Start on another draft, as one step that can be undone. Work on the open board stays on the shelf.
   * @param {Draft} draft
   * @param {boolean} untouched whether it is nobody's work yet, so that the next start may replace it
   */
  begin(draft, untouched) {
    const left = this.#drafts.begin(draft, this.#game.carryOver(this.extras), untouched);
    if (left && this.#drafts.kept) notify(t("What you had made stays on your shelf."));
  }

  /** @param {string | null} part of the kit to print alone, or null for the whole kit */
  offerPart(part) {
    if (part !== this.#part) chooseParts(find("#kit", HTMLFormElement), part);
    this.#part = part;
    find("#printing", HTMLDialogElement).showModal();
  }

  /** @param {string} id of a board that another page may have changed */
  #catchUpWithShelf(id) {
    this.#drafts.reload(id);
    this.#panel.show();
  }

  /** @param {number} by */
  #step(by) {
    if (!this.#drafts.canStep(by)) return;
    this.#drafts.step(by);
    this.say(by < 0 ? t("Undone.") : t("Redone."));
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const typing = event.target instanceof HTMLInputElement && ["text", "number"].includes(event.target.type);
    const key = event.key.toLowerCase();
    const meant = (event.ctrlKey || event.metaKey) && !event.altKey && (key === "z" || key === "y");
    if (!meant || typing || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    this.#step(key === "y" || event.shiftKey ? 1 : -1);
  }

  #changed() {
    find("#undo").ariaDisabled = String(!this.#drafts.canStep(-1));
    find("#redo").ariaDisabled = String(!this.#drafts.canStep(1));
    find("#editor").ariaBusy = "true";
    find("#estimate").classList.add("stale");
    if (!this.#drafts.kept) notify(t("This browser cannot keep your draft. Save it as a file before you leave, or delete other boards."));
    else if (!this.#offline) notify("");
    this.redraw();
    this.#panel.show();
    this.#game.keepOnly?.(this.#drafts.allExtras());
    this.#review();
  }

  /** Ask the server, one request at a time, until its review is about the current draft or it has failed. */
  #review() {
    clearTimeout(this.#timer);
    return (this.#reviewing ??= this.#catchUp().finally(() => (this.#reviewing = null)));
  }

  async #catchUp() {
    while (this.#reviewed?.draft !== this.draft) {
      const { draft } = this;
      try {
        this.#show(draft, await ask(`${address}/review`, draft));
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        if (error.status !== 422) return this.#retry(error);
        this.#show(draft, { remarks: [{ text: error.message, marks: [], severe: true }], start: null, summary: "" });
      }
    }
    find("#editor").ariaBusy = "false";
    if (this.#reviewed.start) this.#timer = setTimeout(() => this.#estimate(), PAUSE_MS);
  }

  /** @param {Failure} failure */
  #retry(failure) {
    if (!this.#offline)
      notify(t("{cause} Meanwhile you can go on, and save your draft as a file.", { cause: failure.message }));
    this.#offline = true;
    this.#timer = setTimeout(() => this.#review(), RETRY_MS);
  }

  /**
   * @param {Draft} draft
   * @param {Omit<Review<Look>, "look"> & {look?: Look}} review
   */
  #show(draft, { remarks, start, summary, look }) {
    if (this.#offline) notify("");
    this.#offline = false;
    this.#reviewed = { draft, start };
    const texts = (/** @type {Remark[]} */ list) => list.map(({ text }) => text).join();
    if (texts(remarks) !== texts(this.remarks)) find("#remarks").replaceChildren(...remarks.map(item));
    this.remarks = remarks;
    write("#state", start ? t("Ready to play") : t("Not ready yet"));
    write("#summary", summary);
    if (!start) write("#estimate", "");
    find("#verdict").dataset.ready = String(Boolean(start));
    for (const button of document.querySelectorAll("#play, #print, #share")) button.ariaDisabled = String(!start);
    if (look) this.#game.takeArt(look);
    this.redraw();
  }

  async #estimate() {
    const { draft } = this;
    const { text } = await ask(`${address}/estimate`, draft).catch(() => ({ text: "" }));
    if (draft !== this.draft) return;
    write("#estimate", text);
    find("#estimate").classList.remove("stale");
  }

  /** @param {(start: object) => void} use gets the position of the draft as it is now, if that can be played */
  async #withStart(use) {
    if (this.#reviewed?.draft !== this.draft) await this.#review();
    if (this.#reviewed?.draft !== this.draft) notify(t("The server cannot be reached. Please try again."));
    else if (this.#reviewed.start) use(this.#reviewed.start);
    else notify(this.remarks[0].text);
  }

  /** @param {object} start */
  #share(start) {
    shareLink(`${address}/shared`, { start, title: "name" in this.draft ? "" : find("#name", HTMLInputElement).value });
  }

  /** @param {object} start */
  #play(start) {
    try {
      handOver(gameName, start);
    } catch {
      return notify(t("To play your draft, allow this site to store data in the browser."));
    }
    go(`/games/${gameName}?start=1`);
  }

  /**
   * @param {Blob} content
   * @param {string} name
   */
  async #open(content, name) {
    try {
      /** @type {Opened & {draft: Draft}} */
      const { draft, notice } = await ask(`${address}/open`, content);
      if (this.#drafts.kept) notify("");
      this.begin(draft, false);
      this.say(t("Opened: {file}", { file: name }));
      if (notice) notify(notice);
    } catch (error) {
      notify(`${name}: ${messageOf(error)}`);
    }
  }
}

/**
 * A remark as an item of the list. One that marks places is shown as a fault, and any other as the next thing to do.
 * @param {Remark} remark
 */
function item({ text, marks, severe }) {
  return html("li", { class: `notice ${!severe ? "warn" : marks.length ? "bad" : ""}` }, text);
}

/**
 * Write a text only if it has changed, because a screen reader would repeat it.
 * @param {string} selector
 * @param {string} text
 */
function write(selector, text) {
  const element = find(selector);
  if (element.textContent !== text) element.textContent = text;
}
