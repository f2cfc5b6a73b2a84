/** Reading aloud on a stage: its switches, the events that start and stop it, and the live regions that it replaces. */

import { find, present } from "../dom.js";
import { host } from "../host.js";
import { preferences } from "../stage/preferences.js";
import { t } from "../words.js";
import { Narrator } from "./narrator.js";
import { Speech } from "./speech.js";

export class Reading {
  #speech = new Speech(host.window, document.documentElement.lang, () => this.#show());
  narrator = new Narrator(this.#speech);
  #stage;
  #menu;
  #switch = find('[name="speech"]', HTMLInputElement);
  #noVoice = find("#no-voice");
  #repeat = find(".hear-again");
  /** A second switch, which a lesson has in its bar. */
  #button = document.querySelector('[data-tool="speech"]');
  /** @type {Map<Element, string | null>} The stage's live regions, each with its own `aria-live`. */
  #regions;
  #isLeft = false;
  #voicesChanged = () => {
    this.#show();
    this.narrator.catchUp();
  };

  /**
   * @param {HTMLElement} stage
   * @param {HTMLDialogElement} menu
   */
  constructor(stage, menu) {
    this.#stage = stage;
    this.#menu = menu;
    const regions = [...stage.querySelectorAll(".announcer, .requests, .problems > *")];
    this.#regions = new Map(regions.map((region) => [region, region.getAttribute("aria-live")]));
    for (const region of stage.querySelectorAll(".requests, .problems > *")) this.#readChangesOf(region);
    this.#followViewer();
    this.#followPage();
    // Asking for voices starts the system's speech service, and Firefox complains if there is none.
    if (preferences.speech || this.#button) this.#followVoices();
  }

  #followViewer() {
    find('[data-dialog="menu"]').addEventListener("click", () => this.#followVoices());
    this.#switch.addEventListener("change", () => this.#switched());
    this.#button?.addEventListener("click", () => (this.#speech.voice ? this.#switch.click() : present(this.#menu)));
    this.#repeat.addEventListener("click", () => this.#readAgain(find(".prompt").textContent ?? ""));
    find(".event").addEventListener("click", () => this.narrator.stop());
    // A screen reader answers keys, so they silence us.
    addEventListener("keydown", () => this.narrator.stop(), true);
    addEventListener("click", () => this.#tapped(), true);
  }

  #followPage() {
    document.addEventListener("visibilitychange", () => (document.hidden ? this.narrator.stop() : this.narrator.catchUp()));
    addEventListener("pagehide", () => this.#leave());
    addEventListener("pageshow", () => this.#isLeft && this.#return());
  }

  #followVoices() {
    // Before Safari 16 there is no such event. Its voices are there from the start.
    host.window.speechSynthesis?.addEventListener?.("voiceschanged", this.#voicesChanged);
    this.#show();
  }

  /** In the app, a page runs on until the next one is drawn, and the window that speaks outlives both. */
  #leave() {
    this.#isLeft = true;
    this.narrator.stop();
    if (this.#stage.dataset.speech) {
      host.window.speechSynthesis?.removeEventListener?.("voiceschanged", this.#voicesChanged);
    }
    preferences.speech = false;
  }

  #return() {
    this.#isLeft = false;
    preferences.speech = this.#switch.checked;
    if (this.#stage.dataset.speech) this.#followVoices();
  }

  #switched() {
    this.#followVoices();
    this.#readAgain(t("Reading aloud is on."));
  }

  /** @param {string} otherwise said if the viewer is not asked anything now */
  #readAgain(otherwise) {
    if (this.narrator.prompt) this.narrator.repeat();
    else this.narrator.remark(otherwise);
  }

  /** A browser that has kept silent so far may speak now. */
  #tapped() {
    if (this.#speech.isUnlocked || this.#speech.hasStarted || !this.narrator.isOn) return;
    this.narrator.stop();
    this.#speech.unlock();
    this.narrator.repeat();
  }

  /** @param {Element} region of notices. Their buttons are not read. */
  #readChangesOf(region) {
    const read = () => {
      const notices = [...region.querySelectorAll(".notice > span")];
      this.narrator.notice((notices.length ? notices : [region]).map((each) => each.textContent).join(" ").trim());
    };
    new MutationObserver(read).observe(region, { childList: true });
  }

  #show() {
    const hasVoice = Boolean(this.#speech.voice);
    const { isOn } = this.narrator;
    this.#stage.dataset.speech = !hasVoice ? "no-voice" : !isOn ? "off" : this.#speech.isRefused ? "unheard" : "on";
    this.#noVoice.hidden = hasVoice;
    this.#switch.disabled = !hasVoice && !this.#switch.checked;
    this.#repeat.hidden = !isOn;
    this.#button?.setAttribute("aria-pressed", String(isOn));
    this.#button?.setAttribute("title", (hasVoice ? this.#button.getAttribute("aria-label") : this.#noVoice.textContent) ?? "");
    // No page can tell whether a screen reader runs. So while we speak, we give it nothing to announce.
    for (const [region, live] of this.#regions) {
      const wanted = isOn && !this.#speech.isRefused ? "off" : live;
      if (wanted) region.setAttribute("aria-live", wanted);
      else region.removeAttribute("aria-live");
    }
  }
}
