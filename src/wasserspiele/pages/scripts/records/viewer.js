/** Stepping through a record. */

import { find, html } from "../dom.js";
import { deliverAndGo, messageOf } from "../http.js";
import { hurry } from "../stage/pace.js";
import { Stage } from "../stage/stage.js";
import { t } from "../words.js";
import { Address } from "./address.js";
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
    /** @type {Record<string, () => unknown>} */
    const tools = {
      back: () => this.#go(this.#goal - 1),
      next: () => this.#go(this.#goal + 1, true),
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
    addEventListener("hashchange", () => this.#go(this.#address.ply));
    addEventListener("keydown", ({ key, target }) => {
      if (target === this.#slider || document.querySelector("dialog[open]")) return;
      if (key === "ArrowLeft") tools.back();
      if (key === "ArrowRight") tools.next();
    });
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

  /**
   * @param {number} wanted
   * @param {boolean} [acted] whether a single step is acted out
   */
  #go(wanted, acted = false) {
    this.#setPlaying(false);
    hurry(true);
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
    if (last && acted && ply === this.#ply + 1) {
      await stage.act(last);
    } else {
      stage.clear();
      for (const step of steps) stage.recall(step);
      stage.show(last?.frame ?? this.#opened.frame);
    }
    this.#slider.setAttribute("aria-valuetext", `${ply}. ${stage.latest}`);
    this.#ply = ply;
    stage.element.dataset.ply = String(ply);
    this.#resumer.disabled = this.#opened.ended && ply === this.#length;
    this.#address.show(ply);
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
    if (this.#goal !== from || this.#playing) return;
    const moments = [...review.querySelectorAll("button")].filter(({ dataset }) => dataset.moment);
    const shown = moments.find((moment) => mistakeOf(moment).ply === from) ?? (stay ? undefined : moments[0]);
    await (shown ? this.#showMoment(shown) : this.#go(from));
    if (!shown && !stay) review.scrollIntoView({ block: "nearest" });
  }

  /** @param {HTMLElement} moment its button in the review */
  async #showMoment(moment) {
    const stage = this.#stage;
    const mistake = mistakeOf(moment);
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
