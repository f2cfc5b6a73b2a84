/** One lesson. The guide shows each tap, the learner makes the move, and any other move is crossed out. */

import { find, html, svg } from "./dom.js";
import { asSentence } from "./speech/pronounce.js";
import { Guide } from "./stage/guide.js";
import { pause } from "./stage/pace.js";
import { endOf } from "./stage/pickable.js";
import { Picker } from "./stage/picker.js";
import { sound } from "./stage/sounds.js";
import { Stage } from "./stage/stage.js";

/** @import { Target } from "./stage/guide.js" */
/** @import { BoardChoice } from "./stage/pickable.js" */
/** @import { Choice, LessonOpening } from "./types.js" */

/** In a lesson that is to be tried unaided, the guide waits this long. */
const HESITATION_MS = 8000;
const REWARD_MS = 1100;

const notice = find(".lesson");
/** @type {LessonOpening} */
const lesson = JSON.parse(notice.dataset.opening ?? "");
const solutions = Object.keys(lesson.answers).flatMap((answer) => lesson.offer.choices.filter(({ action }) => action === answer));
const stage = new Stage();
const picker = new Picker(stage, chosen);
const guide = new Guide(stage);

let isGuided = !lesson.unaided;
let isTyping = false;
let hasTapped = false;

/** @param {string} name the class of one of the page's templates */
const copyOf = (name) => find(`template.${name}`, HTMLTemplateElement).content.cloneNode(true);

/**
 * @param {string} attribute
 * @param {string} value
 */
const control = (attribute, value) => stage.controls.querySelector(`[${attribute}="${CSS.escape(value)}"]`);

/**
 * What to tap next: a piece, its field, and then the button that confirms a finger's move.
 * @returns {Target | null}
 */
function nextTap() {
  // Where the browser reads only after a tap, that tap must not be the move.
  if (stage.element.dataset.speech === "unheard" && !hasTapped) return find(".hear-again");
  const { piece, held } = picker.selection;
  if (held && held in lesson.answers) return stage.controls.querySelector("[data-confirm]");
  const { action, move } = solutions.find((each) => each.move?.piece === piece) ?? solutions[0];
  if (!move) return control("data-action", action);
  if (move.piece === piece) return move.route[move.route.length - 1];
  // The keyboard reaches a piece by its button.
  const { x, y } = lesson.frame.scene[move.piece];
  return isTyping ? control("data-piece", move.piece) : [x, y];
}

function showTap() {
  if (isGuided && picker.isOpen) guide.point(nextTap);
}

function startGuiding() {
  if (isGuided) return;
  isGuided = true;
  showTap();
}

/**
 * @param {string} text
 * @param {string} tone
 */
function say(text, tone) {
  find(".teacher").textContent = text;
  notice.className = `notice lesson ${tone}`;
  stage.ask(text);
}

function set() {
  stage.dice(lesson.dice);
  stage.show(lesson.frame);
  stage.prompt(lesson.offer.prompt);
  picker.open(lesson.offer.choices, lesson.frame.scene, "");
  stage.element.dataset.state = "deciding";
  showTap();
}

/** @param {Choice} choice */
function crossOut(choice) {
  removeCross();
  const cross = svg("g", {}, svg("circle", { r: 8 }), svg("path", { d: "M-3-3L3 3M3-3L-3 3" }));
  if (choice.move) stage.overlay.effects.append(stage.overlay.mark(endOf(/** @type {BoardChoice} */ (choice)), { class: "crossed" }, cross));
  else control("data-action", choice.action)?.append(svg("svg", { class: "crossed", viewBox: "-10 -10 20 20", "aria-hidden": "true" }, cross));
}

function removeCross() {
  stage.element.querySelector(".crossed")?.remove();
}

/** @param {Choice} choice */
function refuse(choice) {
  isGuided = true;
  say(lesson.nudge, "warn");
  sound("bad");
  set();
  crossOut(choice);
}

async function reward() {
  const shown = stage.board.appendChild(html("div", { class: "reward" }, copyOf("star")));
  sound("win");
  await pause(REWARD_MS);
  shown.remove();
  stage.turnPanel.append(html("div", { class: "earned" }, copyOf("star")));
}

/** @param {Choice} choice */
async function chosen(choice) {
  const steps = lesson.answers[choice.action];
  removeCross();
  if (!steps) return refuse(choice);
  guide.hide();
  stage.element.dataset.state = "busy";
  notice.classList.add("done");
  for (const step of steps) await stage.act(step);
  say(lesson.moral, "good");
  stage.markTurn(lesson.frame.seat);
  stage.prompt("");
  await reward();
  stage.controls.replaceChildren(copyOf("onward"));
  const onward = find(".primary", HTMLElement, stage.controls);
  onward.focus({ preventScroll: true });
  stage.element.dataset.state = "over";
  await stage.narrator.promptRead;
  guide.point(() => onward);
}

/** @param {boolean} byKey */
function pressed(byKey) {
  removeCross();
  if (isTyping === byKey) return;
  isTyping = byKey;
  showTap();
}

/** Any tap, also one that hits nothing, is answered by showing the next one. A wrong field need not be confirmed first. */
function tapped() {
  hasTapped = true;
  const held = lesson.offer.choices.find(({ action }) => action === picker.selection.held);
  if (isGuided && held && !solutions.includes(held)) crossOut(held);
  showTap();
}

addEventListener("keydown", () => pressed(true), true);
addEventListener("pointerdown", () => pressed(false), true);
stage.element.addEventListener("click", tapped);
setTimeout(startGuiding, HESITATION_MS);
set();
// A screen reader finds the task on the page, so it is only read aloud.
stage.narrator.ask(`${asSentence(lesson.title)} ${lesson.task}`);
