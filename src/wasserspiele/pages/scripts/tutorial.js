/** One lesson: the learner makes the move, and anything else gets a nudge. */

import { find } from "./dom.js";
import { Picker } from "./stage/picker.js";
import { Stage } from "./stage/stage.js";

/** @import { Choice, LessonOpening } from "./types.js" */

/** @type {LessonOpening} */
const lesson = JSON.parse(find(".lesson").dataset.opening ?? "");
const stage = new Stage();
const picker = new Picker(stage, chosen);

/**
 * @param {string} text
 * @param {string} tone
 */
function say(text, tone) {
  find(".teacher").textContent = text;
  find(".lesson").className = `notice lesson ${tone}`;
}

function set() {
  stage.dice(lesson.dice);
  stage.show(lesson.frame);
  stage.prompt(lesson.offer.prompt);
  picker.open(lesson.offer.choices, lesson.frame.scene, "");
  stage.element.dataset.state = "deciding";
}

/** @param {Choice} choice */
async function chosen({ action }) {
  const steps = lesson.answers[action];
  if (!steps) {
    say(lesson.nudge, "warn");
    return set();
  }
  stage.element.dataset.state = "busy";
  find(".lesson").classList.add("done");
  for (const step of steps) await stage.act(step);
  say(lesson.moral, "good");
  stage.markTurn(lesson.frame.seat);
  stage.prompt("");
  stage.controls.replaceChildren(find(".onward", HTMLTemplateElement).content.cloneNode(true));
  find(".primary", HTMLElement, stage.controls).focus({ preventScroll: true });
  stage.element.dataset.state = "over";
}

set();
