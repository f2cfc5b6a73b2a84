/** The new-game form. It knows no rules: after each change, the server says what every control shows and allows. */

import { find, picture } from "../dom.js";
import { Failure, ask, deliverAndGo, messageOf } from "../http.js";
import { offerKit } from "../kit-order.js";
import { t } from "../words.js";
import * as controls from "./controls.js";
import * as scenery from "./scenery.js";
import * as seats from "./seats.js";
import { handedOver, keep, lastInput, startingFrom } from "./input.js";

/** @import { FormState } from "../types.js" */
/** @import { Input } from "./input.js" */

const form = find("#new-game", HTMLFormElement);
const game = form.dataset.game ?? "";
const problem = find("#problem");
const sceneryBox = document.getElementById("scenery");
const presets = [...find(".presets").querySelectorAll("button")].map((button) => ({
  button,
  answers: Object.entries(/** @type {Input["answers"]} */ (JSON.parse(button.dataset.preset ?? ""))),
}));

/** @type {(entered: Input) => Promise<FormState>} */
const stateFor = (entered) => ask(`/ui/forms/${game}`, entered);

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
 * @param {Input["start"]} start
 * @returns {Promise<[Input, FormState]>}
 */
async function openOn(start) {
  /** @type {Input} */
  const blank = JSON.parse(form.dataset.blank ?? "");
  const last = startingFrom(lastInput(game, blank), start);
  try {
    return [last, await stateFor(last)];
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const fresh = startingFrom(blank, start);
    return [fresh, await stateFor(fresh)];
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
 * @param {Input} entered
 * @param {FormState} state
 */
function run(entered, state) {
  let drawn = "";
  let changes = 0;
  /** @type {Promise<void> | null} */
  let asking = null;

  const showSeats = () => seats.show(form, entered.seats, Number(state.controls.players.value));

  function show() {
    const { preview } = state;
    controls.show(form, state.controls);
    showSeats();
    for (const { button, answers } of presets) {
      const holds = answers.every(([key, value]) => entered.answers[key] === value);
      button.setAttribute("aria-pressed", String(holds));
    }
    if (sceneryBox) sceneryBox.hidden = !state.scenery;
    say(problem, state.problem);
    if (!preview) return;
    find("[data-key=hints]", HTMLInputElement).checked = preview.hints;
    say(find("#length"), preview.length ?? "");
    if (preview.picture !== drawn) find("#picture").replaceChildren(picture((drawn = preview.picture)));
  }

  /** One request at a time, and only the answer to the latest input is shown. */
  async function catchUp() {
    form.setAttribute("aria-busy", "true");
    try {
      for (let seen = -1; seen !== changes; ) {
        seen = changes;
        state = await stateFor(entered);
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
    keep(game, entered);
    showSeats();
    asking ??= catchUp();
  }

  controls.listen(form, (key, value) => {
    entered.answers[key] = value;
    changed();
  });
  seats.listen(form, entered.seats, changed);
  if (sceneryBox) scenery.listen(sceneryBox, entered, changed);
  for (const { button, answers } of presets) {
    button.addEventListener("click", () => {
      for (const [key, value] of answers) {
        if (button.getAttribute("aria-pressed") === "true") delete entered.answers[key];
        else entered.answers[key] = value;
      }
      changed();
    });
  }
  find("#reset").addEventListener("click", () => {
    entered.answers = { players: state.controls.players.value };
    changed();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    problem.textContent = "";
    deliverAndGo(`/ui/forms/${game}/tables`, entered, find("#begin")).catch((error) => (problem.textContent = messageOf(error)));
  });
  // A game without sheets has no kit to order.
  if (document.getElementById("kit")) {
    offerKit(find("#kit", HTMLFormElement), game, async () => {
      await asking;
      return state.start;
    });
  }

  show();
  find("#handed-over").hidden = !entered.start;
  find(".layout").removeAttribute("aria-busy");
}

opening().then(
  (first) => run(...first),
  (error) => (find("#load-error").textContent = messageOf(error)),
);
