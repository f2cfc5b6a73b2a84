/** The new-game form. It knows no rules: after each change, the server says what every control shows and allows. */

import { find, picture } from "../dom.js";
import { Failure, ask, messageOf } from "../http.js";
import { offerKit } from "../kit-order.js";
import { t } from "../words.js";
import * as controls from "./controls.js";
import { found } from "./founding.js";
import * as scenery from "./scenery.js";
import * as seats from "./seats.js";
import { handedOver, keep, lastWish, startingFrom } from "./wish.js";

/** @typedef {import("./wish.js").Wish} Wish */

/**
 * @typedef {object} Review
 * @property {controls.Controls} controls
 * @property {object} start
 * @property {boolean} scenery
 * @property {{hints: boolean, length: string | null, picture: string}} [outlook]
 * @property {string} [problem]
 */

const form = find("#wish", HTMLFormElement);
const game = form.dataset.game ?? "";
const problem = find("#problem");
const sceneryBox = document.getElementById("scenery");
const presets = [...find(".presets").querySelectorAll("button")].map((button) => ({
  button,
  answers: Object.entries(/** @type {Wish["answers"]} */ (JSON.parse(button.dataset.preset ?? ""))),
}));

/** @type {(wish: Wish) => Promise<Review>} */
const reviewed = (wish) => ask(`/ui/forms/${game}`, wish);

/** @param {unknown} error */
const isRefusal = (error) => error instanceof Failure && error.status === 422;

/**
 * A screen reader would repeat a text that is merely set again.
 * @param {HTMLElement} region
 * @param {string} text
 */
function say(region, text) {
  if (region.textContent !== text) region.textContent = text;
}

/**
 * What was kept may be from an older version. If the server refuses it, the form opens blank.
 * @param {unknown} start
 * @returns {Promise<[Wish, Review]>}
 */
async function openOn(start) {
  /** @type {Wish} */
  const blank = JSON.parse(form.dataset.blank ?? "");
  const last = startingFrom(lastWish(game, blank), start);
  try {
    return [last, await reviewed(last)];
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const fresh = startingFrom(blank, start);
    return [fresh, await reviewed(fresh)];
  }
}

async function opening() {
  if (!new URLSearchParams(location.search).has("start")) return openOn(null);
  const start = handedOver();
  let cause = "";
  try {
    if (start) return await openOn(start);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    cause = ` (${messageOf(error)})`;
  }
  find("#load-error").textContent = t("Nothing playable came from the editor, so this is the usual game.") + cause;
  return openOn(null);
}

/**
 * @param {Wish} wish
 * @param {Review} review
 */
function run(wish, review) {
  let drawn = "";
  let changes = 0;
  /** @type {Promise<void> | null} */
  let asking = null;

  const showSeats = () => seats.show(form, wish.seats, Number(review.controls.players.value));

  function show() {
    const { outlook } = review;
    controls.show(form, review.controls);
    showSeats();
    for (const { button, answers } of presets) {
      const holds = answers.every(([key, value]) => wish.answers[key] === value);
      button.setAttribute("aria-pressed", String(holds));
    }
    if (sceneryBox) sceneryBox.hidden = !review.scenery;
    say(problem, review.problem ?? "");
    if (!outlook) return;
    find("[data-key=hints]", HTMLInputElement).checked = outlook.hints;
    say(find("#length"), outlook.length ?? "");
    if (outlook.picture !== drawn) find("#picture").replaceChildren(picture((drawn = outlook.picture)));
  }

  /** One request at a time, and only the answer to the latest wish is shown. */
  async function catchUp() {
    form.setAttribute("aria-busy", "true");
    try {
      for (let seen = -1; seen !== changes; ) {
        seen = changes;
        review = await reviewed(wish);
      }
      show();
    } catch (error) {
      problem.textContent = messageOf(error);
    }
    form.removeAttribute("aria-busy");
    asking = null;
  }

  function changed() {
    changes += 1;
    keep(game, wish);
    showSeats();
    asking ??= catchUp();
  }

  controls.listen(form, (key, value) => {
    wish.answers[key] = value;
    changed();
  });
  seats.listen(form, wish.seats, changed);
  if (sceneryBox) scenery.listen(sceneryBox, wish, changed);
  for (const { button, answers } of presets) {
    button.addEventListener("click", () => {
      for (const [key, value] of answers) {
        if (button.getAttribute("aria-pressed") === "true") delete wish.answers[key];
        else wish.answers[key] = value;
      }
      changed();
    });
  }
  find("#reset").addEventListener("click", () => {
    wish.answers = { players: review.controls.players.value };
    changed();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    found(game, wish, find("#begin"), problem);
  });
  offerKit(find("#kit", HTMLFormElement), game, async () => {
    await asking;
    return review.start;
  });

  show();
  find("#handed-over").hidden = !wish.start;
  find(".layout").removeAttribute("aria-busy");
}

opening().then(
  (first) => run(...first),
  (error) => (find("#load-error").textContent = messageOf(error)),
);
