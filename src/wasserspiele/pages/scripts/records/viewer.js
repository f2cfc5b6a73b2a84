/** Stepping through a record. */

import { find, html } from "../dom.js";
import { deliverAndGo, messageOf, request } from "../http.js";
import { hurry } from "../stage/pace.js";
import { ring } from "../stage/marks.js";
import { Stage } from "../stage/stage.js";
import { t } from "../words.js";
import { Steps } from "./steps.js";

/** @import { OpenedRecord, ShownMistake } from "../types.js" */

export class Viewer {
  #stage = new Stage();
  #slider = find('.controls [type="range"]', HTMLInputElement);
  #opened;
  #steps;
  /** How many actions the stage shows as made. */
  #ply = 0;
  /** Where the viewer has asked to be, which the stage reaches a little later. */
  #goal = 0;
  #playing = false;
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
      review: () => this.#review(),
    };
    this.#stage.element.addEventListener("click", (event) => {
      const target = /** @type {Element} */ (event.target);
      const { tool, moment } = target.closest("button")?.dataset ?? {};
      const graph = target.closest(".graph > svg")?.getBoundingClientRect();
      if (tool) tools[tool]();
      if (moment) void this.#showMoment(JSON.parse(moment)).then(() => scrollTo({ top: 0 }));
      if (graph) void this.#go(Math.round(((event.clientX - graph.left) / graph.width) * this.#length));
    });
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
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
    await this.#go(Number(location.hash.slice(1)) || 0);
    if (review && document.querySelector(".review")) await this.#review();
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
    document.querySelector(".graph .cursor")?.setAttribute("transform", `translate(${(1000 * ply) / this.#length})`);
    if (last && acted && ply === this.#ply + 1) {
      await stage.act(last);
    } else {
      stage.clear();
      for (const step of steps) stage.recall(step);
      stage.show(last?.frame ?? this.#opened.frame);
      this.#slider.setAttribute("aria-valuetext", `${ply}. ${stage.latest}`);
    }
    this.#ply = ply;
    stage.element.dataset.ply = String(ply);
    find('[data-tool="resume"]', HTMLButtonElement).disabled = this.#opened.ended && ply === this.#length;
    if (!this.#playing) history.replaceState(null, "", `#${ply}`);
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
    try {
      await deliverAndGo("/ui/records/tables", { record: this.#opened.record, ply: this.#goal }, find('[data-tool="resume"]'));
    } catch (error) {
      this.#stage.showError(messageOf(error));
    }
  }

  async #review() {
    const review = find(".review");
    const button = find("button", HTMLButtonElement, review);
    review.replaceChildren(html("p", { class: "soft" }, t("The coach is going through the game …")));
    try {
      review.innerHTML = await (await request("/ui/records/review", { record: this.#opened.record })).text();
      const first = review.querySelector("[data-moment]")?.getAttribute("data-moment");
      if (first && !this.#goal) await this.#showMoment(JSON.parse(first));
      review.scrollIntoView({ block: "nearest" });
    } catch (error) {
      review.replaceChildren(html("p", { class: "notice warn" }, messageOf(error)), button);
    }
  }

  /** @param {ShownMistake} moment */
  async #showMoment({ ply, played, better, reason }) {
    const stage = this.#stage;
    await this.#go(ply);
    const { overlay } = stage;
    overlay.trail.replaceChildren();
    if (played.move) overlay.counts.append(overlay.route(played.move.route, "last"));
    if (better.move) {
      const { route } = better.move;
      overlay.plan.append(ring(overlay, route[0], "selected"), ring(overlay, route[route.length - 1], "good"));
      overlay.counts.append(overlay.route(route, "planned"));
    }
    const prompt = t("Better: {move}", { move: better.phrase });
    const instead = played.move ? [t("Played (white): {move}", { move: played.phrase })] : [];
    stage.prompt(prompt);
    stage.caption([reason, ...instead], "advice");
    stage.announce(`${prompt}. ${reason}`);
    find('[data-tool="resume"]').textContent = t("Try again from here");
  }
}
