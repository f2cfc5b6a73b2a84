/** Stepping through a record. */

import { find, html } from "../dom.js";
import { deliverAndGo, messageOf } from "../http.js";
import { offerSharing } from "../share/dialog.js";
import { hurry } from "../stage/pace.js";
import { Stage } from "../stage/stage.js";
import { t } from "../words.js";
import { Address } from "./address.js";
import { Analysis, GLIDE_MS } from "./analysis.js";
import { keptReview, markMistake, reviewOf } from "./review.js";
import { Steps } from "./steps.js";

/** @import { OpenedRecord, ShownMistake } from "../types.js" */

export class Viewer {
  #stage = new Stage();
  #slider = find('.controls [type="range"]', HTMLInputElement);
  #resumer = find('[data-tool="resume"]', HTMLButtonElement);
  #address = new Address();
  #opened;
  #steps;
  /** Null if the game allows no trying. */
  #analysis;
  /** How many actions the stage shows as made. */
  #ply = 0;
  /** Where the viewer has asked to be, which the stage reaches a little later. */
  #goal = 0;
  #playing = false;
  /** Whether the coach is being waited for. */
  #asking = false;
  /** One thing at a time happens on the stage. */
  #work = Promise.resolve();

  /** @param {OpenedRecord} opened */
  constructor(opened) {
    this.#opened = opened;
    this.#steps = new Steps(opened);
    this.#analysis = document.querySelector(".analysis") && new Analysis(this.#stage, opened, (ply) => this.#go(ply));
    /** @type {Record<string, () => unknown>} */
    const tools = {
      back: () => this.#step(-1),
      next: () => this.#step(1),
      try: () => this.#setTrying(true),
      return: () => this.#go(this.#goal).then(() => this.#focusTool("next")),
      stop: () => this.#setTrying(false),
      play: () => this.#play(),
      resume: () => this.#resume(),
      review: () => this.#askCoach(),
    };
    this.#stage.element.addEventListener("click", (event) => {
      const target = /** @type {Element} */ (event.target);
      const button = target.closest("button");
      const { tool, moment } = button?.dataset ?? {};
      const graph = target.closest(".graph > svg")?.getBoundingClientRect();
      if (tool) tools[tool]();
      if (button && moment) void this.#showMoment(button).then(() => scrollTo({ top: 0 }));
      if (graph) void this.#go(Math.round(((event.clientX - graph.left) / graph.width) * this.#length));
    });
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    offerSharing("/ui/records/shared", () => ({ record: opened.record, ply: this.#goal }));
    addEventListener("hashchange", () => this.#go(this.#address.ply));
    addEventListener("keydown", (event) => this.#key(event), true);
  }

  get #trying() {
    return this.#stage.element.classList.contains("trying");
  }

  get #length() {
    return this.#opened.length;
  }

  /** @param {boolean} review whether to ask the coach at once */
  async start(review) {
    this.#stage.show(this.#opened.frame);
    const returning = Boolean(location.hash);
    const reviewing = document.querySelector(".review") && (review || (returning && keptReview(this.#opened.record)));
    // The end of the game is what people have just seen, so it stays in view while the coach works.
    await this.#go(reviewing && !returning ? this.#length : this.#address.ply);
    if (reviewing) await this.#review(returning);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target } = event;
    if (target === this.#slider || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (["1", "2", "3"].includes(key)) return this.#analysis?.playBest(Number(key));
    // While a move is being chosen by keyboard, the arrows are for that.
    const choosing = target instanceof Element && target.closest(".overlay, .controls:not(.stepping)");
    const by = key === "Backspace" ? -1 : choosing ? 0 : Number(key === "ArrowRight") - Number(key === "ArrowLeft");
    if (!by) return;
    event.stopPropagation();
    if (this.#trying) this.#focusTool(by > 0 ? "next" : "back");
    this.#step(by);
  }

  /** @param {number} by 1 or -1 */
  #step(by) {
    if (!this.#analysis?.step(by)) void this.#go(this.#goal + by, by > 0);
  }

  /** @param {boolean} trying */
  async #setTrying(trying) {
    this.#stage.element.classList.toggle("trying", trying);
    this.#focusTool(trying ? "next" : "try");
    scrollTo({ top: 0 });
    await this.#go(this.#goal);
  }

  /** @param {string} name of a button above the board */
  #focusTool(name) {
    find(`.bar [data-tool="${name}"]`).focus({ preventScroll: true });
  }

  /**
   * @param {number} wanted
   * @param {boolean} [acted] whether a single step is acted out
   */
  #go(wanted, acted = false) {
    this.#setPlaying(false);
    hurry(true);
    this.#analysis?.end();
    return this.#reach(wanted, acted);
  }

  /**
   * @param {number} wanted
   * @param {boolean} acted
   */
  #reach(wanted, acted) {
    const ply = (this.#goal = Math.max(0, Math.min(Math.round(wanted), this.#length)));
    this.#slider.valueAsNumber = ply;
    find(".step b").textContent = String(ply);
    this.#work = this.#work
      .then(() => (ply === this.#goal ? this.#showAt(ply, acted) : undefined))
      .catch((error) => {
        this.#setPlaying(false);
        this.#stage.showError(messageOf(error));
      });
    return this.#work;
  }

  /**
   * @param {number} ply
   * @param {boolean} acted
   */
  async #showAt(ply, acted) {
    const stage = this.#stage;
    const steps = await this.#steps.upTo(ply);
    const last = steps.at(-1);
    hurry(false);
    stage.showError("");
    stage.overlay.plan.replaceChildren();
    stage.overlay.counts.replaceChildren();
    this.#markInReview(ply, null);
    if (last && acted && ply === this.#ply + 1 && !this.#trying) {
      await stage.act(last);
    } else {
      stage.clear();
      for (const step of steps) stage.recall(step);
      if (this.#trying && Math.abs(ply - this.#ply) <= 1) await stage.parts.glide((last?.frame ?? this.#opened.frame).scene, GLIDE_MS);
      stage.show(last?.frame ?? this.#opened.frame);
    }
    this.#slider.setAttribute("aria-valuetext", `${ply}. ${stage.latest}`);
    this.#ply = ply;
    stage.element.dataset.ply = String(ply);
    this.#resumer.disabled = this.#opened.ended && ply === this.#length;
    this.#address.show(ply);
    if (this.#trying && ply === this.#goal) this.#analysis?.begin(ply, steps);
  }

  async #play() {
    if (this.#playing) return this.#setPlaying(false);
    if (this.#goal === this.#length) await this.#go(0);
    this.#setPlaying(true);
    while (this.#playing && this.#goal < this.#length) {
      await this.#reach(this.#goal + 1, true);
      // At the speed "at once", this keeps a playback in sight and the page awake.
      await new Promise((resolve) => setTimeout(resolve, 120));
    }
    this.#setPlaying(false);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    this.#playing = playing;
    find('[data-tool="play"]').setAttribute("aria-pressed", String(playing));
  }

  async #resume() {
    this.#address.flush();
    try {
      await deliverAndGo("/ui/records/tables", { record: this.#opened.record, ply: this.#goal }, this.#resumer);
    } catch (error) {
      this.#stage.showError(messageOf(error));
    }
  }

  async #askCoach() {
    if (document.querySelector(".graph")) return find(".review").scrollIntoView({ block: "start" });
    scrollTo({ top: 0 });
    await this.#review(false);
  }

  /** @param {boolean} stay whether to keep the place, or else to go to the first mistake */
  async #review(stay) {
    if (this.#asking) return;
    const stage = this.#stage;
    const review = find(".review");
    const button = find("button", HTMLButtonElement, review);
    const waiting = t("The coach is going through the game …");
    const from = this.#goal;
    this.#asking = true;
    review.replaceChildren(html("p", { class: "soft" }, waiting));
    stage.caption(waiting, "advice");
    try {
      review.innerHTML = await reviewOf(this.#opened.record);
    } catch (error) {
      review.replaceChildren(html("p", { class: "notice warn" }, messageOf(error)), button);
      return stage.caption(messageOf(error), "bad");
    } finally {
      this.#asking = false;
    }
    this.#markInReview(this.#goal, null);
    // Somebody who has stepped on while waiting is not pulled away.
    if (this.#goal !== from || this.#playing || this.#trying) return;
    const moments = [...review.querySelectorAll("button")].filter(({ dataset }) => dataset.moment);
    const shown = moments.find((moment) => mistakeOf(moment).ply === from) ?? (stay ? undefined : moments[0]);
    await (shown ? this.#showMoment(shown) : this.#go(from));
    if (!shown && !stay) review.scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement} moment its button in the review */
  async #showMoment(moment) {
    const stage = this.#stage;
    const mistake = mistakeOf(moment);
    stage.element.classList.remove("trying");
    await this.#go(mistake.ply);
    if (this.#ply !== mistake.ply || this.#goal !== mistake.ply) return;
    markMistake(stage.overlay, mistake);
    void stage.camera.follow([mistake.played, mistake.better].flatMap(({ move }) => move?.route ?? []));
    this.#markInReview(mistake.ply, moment);
    const prompt = t("Better: {move}", { move: mistake.better.phrase });
    const played = t("Played: {move}", { move: mistake.played.phrase });
    stage.prompt(prompt);
    stage.caption(`${mistake.reason} ${played}`, "advice");
    stage.announce(`${prompt}. ${mistake.reason}`);
  }

  /**
   * @param {number} ply
   * @param {HTMLElement | null} moment the button of the mistake that the stage shows
   */
  #markInReview(ply, moment) {
    document.querySelector(".graph .cursor")?.setAttribute("transform", `translate(${(1000 * ply) / (this.#length || 1)})`);
    for (const each of document.querySelectorAll(".moment")) each.setAttribute("aria-pressed", String(each === moment));
    this.#resumer.classList.toggle("again", Boolean(moment));
  }
}

/**
 * @param {HTMLElement} moment a button in the review
 * @returns {ShownMistake}
 */
const mistakeOf = (moment) => JSON.parse(moment.dataset.moment ?? "");
