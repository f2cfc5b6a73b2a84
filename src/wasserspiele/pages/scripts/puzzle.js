/** One puzzle. The host judges each move. A wrong one is acted out to its end, and then taken back. */

import { find } from "./dom.js";
import { ask, messageOf } from "./http.js";
import { asSentence } from "./speech/pronounce.js";
import { hurry } from "./stage/pace.js";
import { Picker } from "./stage/picker.js";
import { sound } from "./stage/sounds.js";
import { Stage } from "./stage/stage.js";
import { t } from "./words.js";

/** @import { Choice, Help, HelpRequest, JudgedMove, PuzzleChoice, PuzzleMove, PuzzleOpening, PuzzleStep } from "./types.js" */

const PATIENCE_MS = 20_000;
const [IDEA, PIECE, MOVE] = [1, 2, 3];

const task = find(".puzzle");
/** @type {PuzzleOpening} */
const opening = JSON.parse(task.dataset.opening ?? "");
const stage = new Stage();
const picker = new Picker(stage, chosen);
const helpButton = find('[data-tool="help"]');

/** @type {string[]} The actions that stand. */
let before = [];
let choice = opening.choice;
let mistakes = opening.mistakes;
let nextHelp = IDEA;

/** @param {"deciding" | "busy" | "refuted" | "over"} state */
function enter(state) {
  stage.element.dataset.state = state;
  helpButton.setAttribute("aria-disabled", String(state !== "deciding"));
}

/** @param {PuzzleStep | PuzzleChoice} moment */
function showAllowance({ allowance, used_dice }) {
  find(".allowance").textContent = allowance;
  for (const [index, die] of task.querySelectorAll(".open-dice li").entries()) die.classList.toggle("used", index < used_dice);
}

/** @param {string} name the class of one of the page's templates */
function showButtons(name) {
  stage.controls.replaceChildren(find(`template.${name}`, HTMLTemplateElement).content.cloneNode(true));
  find(".primary", HTMLElement, stage.controls).focus({ preventScroll: true });
}

/**
 * @param {string} headline
 * @param {string} text
 * @param {string} tone
 */
function conclude(headline, text, tone) {
  stage.markTurn(opening.choice.frame.seat);
  stage.prompt(headline);
  stage.caption(text, tone);
  stage.ask(`${headline} ${text}`);
}

/** @param {string} [caption] */
function offer(caption = "") {
  task.classList.remove("good", "warn");
  stage.show(choice.frame);
  stage.prompt(choice.offer.prompt);
  showAllowance(choice);
  picker.open(choice.offer.choices, choice.frame.scene, caption);
  enter("deciding");
}

/** A screen reader finds the task on the page, so it is only read aloud. */
function readTask() {
  const lines = [...find("h2", HTMLElement, task).childNodes].map((line) => line.textContent?.trim() ?? "").filter(Boolean);
  stage.narrator.ask([...lines, choice.offer.prompt].map(asSentence).join(" "));
}

function begin() {
  stage.clear();
  for (const { step } of opening.steps) stage.recall(step);
  before = opening.steps.map(({ action }) => action);
  choice = opening.choice;
  nextHelp = IDEA;
  offer();
  readTask();
}

/** @param {PuzzleStep[]} steps */
async function act(steps) {
  for (const each of steps) {
    showAllowance(each);
    await stage.act(each.step);
  }
}

/**
 * @param {string} name
 * @param {Omit<PuzzleMove, "before"> | Omit<HelpRequest, "before">} question
 * @returns {Promise<any>} null if it failed, which the page then says
 */
async function send(name, question) {
  stage.showError("");
  enter("busy");
  try {
    return await ask(`${opening.path}/${name}`, { ...question, before, tag: opening.tag }, PATIENCE_MS);
  } catch (error) {
    stage.showError(messageOf(error));
    offer();
    return null;
  }
}

/** @param {Choice} chosen */
async function chosen({ action }) {
  /** @type {JudgedMove | null} */
  const judged = await send("move", { action, mistakes });
  if (!judged) return;
  if (!judged.right) return refute(judged);
  await act(judged.steps);
  if (!judged.choice) return finish(judged.text);
  before.push(...judged.steps.map((each) => each.action));
  choice = judged.choice;
  nextHelp = Math.min(nextHelp, PIECE);
  const praise = t("Right! Go on.");
  offer(praise);
  stage.ask(`${praise} ${choice.offer.prompt}`);
}

/**
 * The player need not watch to the end: the button to try again is there from the start.
 * @param {JudgedMove} judged
 */
async function refute({ steps, text }) {
  mistakes += 1;
  await act(steps.slice(0, 1));
  task.classList.add("warn");
  showButtons("retry");
  const retried = new Promise((resolve) => find('[data-tool="retry"]').addEventListener("click", resolve));
  const shown = act(steps.slice(1)).then(() => {
    conclude(t("Not this way."), text, "bad");
    enter("refuted");
  });
  await retried;
  hurry(true);
  await shown;
  hurry(false);
  stage.turnPanel.focus({ preventScroll: true });
  stage.recall({ beats: [], frame: null, ply: before.length, version: 0, takeback: true });
  offer(text);
  readTask();
}

/** @param {string} text */
function finish(text) {
  task.classList.add("good");
  sound("win");
  conclude(t("Solved!"), text, "good");
  showButtons("onward");
  find('[data-tool="again"]').addEventListener("click", begin);
  enter("over");
}

async function help() {
  if (stage.element.dataset.state !== "deciding") return;
  picker.close();
  /** @type {Help | null} */
  const given = await send("help", { stage: nextHelp });
  if (!given) return;
  nextHelp = Math.min(given.stage + 1, MOVE);
  offer(given.text);
  stage.announce(given.text);
  if (given.action) return picker.suggest(given.action, given.text);
  if (given.piece) picker.point(given.piece);
  stage.caption(given.text, "advice");
}

helpButton.addEventListener("click", help);
begin();
