/** The new-game form. It knows no rules: after each change, the server says what every control shows and allows. */

import { find, html, picture } from "../dom.js";
import { Failure, ask, deliverAndGo, messageOf } from "../http.js";
import { offerKit } from "../kit-order.js";
import { offerSharing } from "../share/dialog.js";
import { t } from "../words.js";
import * as controls from "./controls.js";
import * as scenery from "./scenery.js";
import * as seats from "./seats.js";
import { against, handedOver, keep, lastInput, startingFrom, withBoard, withFriend } from "./input.js";
import { rungOf } from "./ladder.js";
import { offerShelf } from "./shelf.js";

/** @import { FormState } from "../types.js" */
/** @import { Input } from "./input.js" */

const form = find("#new-game", HTMLFormElement);
const game = form.dataset.game ?? "";
const problem = find("#problem");
const sceneryBox = document.getElementById("scenery");
const presets = [...form.querySelectorAll("button")].filter((button) => button.closest(".presets"));
const hints = /** @type {HTMLInputElement | null} */ (form.querySelector("[data-key=hints]"));
const withFriends = location.hash === "#friends" && form.querySelector("option[value=open]") !== null;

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

/** @param {string[]} differences */
function showDifferences(differences) {
  const list = find("#differences");
  if (list.textContent !== differences.join("")) list.replaceChildren(...differences.map((each) => html("li", {}, each)));
}

/**
 * The input, with what the page that led here has asked for.
 * @param {Input} entered
 * @param {Input["start"]} start
 */
function prepared(entered, start) {
  const input = startingFrom(entered, start);
  if (rungOf(location.hash.slice(1))) return against(input, location.hash.slice(1));
  return withFriends ? withFriend(input) : input;
}

/**
 * What was kept may be from an older version. If the server refuses it, the form opens blank.
 * @param {Input["start"]} start
 * @returns {Promise<[Input, FormState]>}
 */
async function openOn(start) {
  /** @type {Input} */
  const blank = JSON.parse(form.dataset.blank ?? "");
  const last = prepared(lastInput(game, blank), start);
  try {
    return [last, await stateFor(last)];
  } catch (error) {
    if (!isRefusal(error)) throw error;
    const fresh = prepared(blank, start);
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
    state.presets.forEach(({ line, possible, chosen }, index) => {
      presets[index].disabled = !possible;
      presets[index].setAttribute("aria-pressed", String(chosen));
      find("small", HTMLElement, presets[index]).textContent = line;
    });
    find("#handed-over").hidden = !state.plays_own;
    markOnShelf?.(state.plays_own ? entered.start : null);
    countPages?.();
    if (sceneryBox) sceneryBox.hidden = !state.scenery;
    say(problem, state.problem);
    if (state.problem && state.scenery) sceneryBox?.closest("details")?.setAttribute("open", "");
    if (!preview) return;
    if (hints) hints.checked = preview.hints;
    document.getElementById("minutes")?.toggleAttribute("hidden", !preview.length);
    showDifferences(preview.differences);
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

  /**
   * Replace all that was chosen, except for who plays and what the editor has handed over.
   * @param {Input["answers"]} answers
   */
  function setUp(answers) {
    const { players = state.controls.players.value } = entered.answers;
    Object.assign(entered, { answers: { ...answers, players }, unticked: [], own_scenery: [] });
    if (sceneryBox) scenery.show(sceneryBox, entered);
    changed();
  }

  controls.listen(form, (key, value) => {
    entered.answers[key] = value;
    changed();
  });
  seats.listen(form, entered.seats, changed);
  if (sceneryBox) scenery.listen(sceneryBox, entered, changed);
  presets.forEach((button, index) => {
    button.addEventListener("click", () => setUp(state.presets[index].chosen ? {} : state.presets[index].answers));
  });
  find("#reset").addEventListener("click", () => setUp({}));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    problem.textContent = "";
    deliverAndGo(`/ui/forms/${game}/tables`, entered, find("#begin")).catch((error) => (problem.textContent = messageOf(error)));
  });
  offerSharing(`/ui/forms/${game}/shared`, () => entered);
  // A game without an editor has no shelf, and one without sheets has no kit to order.
  const shelfBox = document.getElementById("shelf");
  const markOnShelf =
    shelfBox &&
    offerShelf(shelfBox, game, (start) => {
      Object.assign(entered, withBoard(entered, start));
      changed();
    });
  const settledStart = async () => {
    await asking;
    return state.start;
  };
  const looks = () => entered.seats.map((seat) => seat.look);
  const countPages = document.getElementById("kit") && offerKit(find("#kit", HTMLFormElement), game, settledStart, looks);

  show();
  find(".layout").removeAttribute("aria-busy");
  if (withFriends) {
    find("#inviting").scrollIntoView({ block: "nearest" });
    // A reload must not open the seat again after it has been given to somebody else.
    keep(game, entered);
    history.replaceState(null, "", location.pathname);
  }
}

opening().then(
  (first) => run(...first),
  (error) => (find("#load-error").textContent = messageOf(error)),
);
