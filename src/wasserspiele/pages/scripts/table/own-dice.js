/** Entering what real dice show. The prompt above says what is to be rolled. */

import { html } from "../dom.js";
import { t } from "../words.js";
import { ignoreSecondTap } from "../double-tap.js";

/** @type {HTMLButtonElement[]} The same buttons serve every roll, so that a double tap cannot reach the next one. */
const buttons = [];

/**
 * @param {import("../stage/stage.js").Stage} stage
 * @param {import("../types.js").Offer} offer
 * @param {(faces: number[]) => void} entered
 */
export function askForDice(stage, offer, entered) {
  /** @type {number[]} */
  const faces = [];
  const show = () => {
    stage.dice([...faces, ...Array(offer.dice - faces.length).fill(0)]);
    const which = faces.length ? t("And the second number?") : t("What is the first number that you rolled?");
    stage.caption(offer.dice === 1 ? t("What number did you roll?") : which);
  };
  for (const face of [1, 2, 3, 4, 5, 6]) {
    const attributes = { class: "square chip", "data-face": face, "aria-label": face };
    const button = (buttons[face - 1] ??= html("button", attributes, stage.die(face)));
    delete button.dataset.half;
    button.onclick = () => {
      ignoreSecondTap(button);
      faces.push(face);
      show();
      button.dataset.half = "";
      if (faces.length < offer.dice) return;
      const cause = offer.void_rolls[String(faces)];
      if (cause) {
        askForDice(stage, offer, entered);
        stage.caption(cause, "clash");
        return stage.announce(cause);
      }
      stage.turnPanel.focus({ preventScroll: true });
      stage.controls.replaceChildren();
      entered(faces);
    };
  }
  const focused = stage.turnPanel.contains(document.activeElement);
  stage.controls.replaceChildren(...buttons);
  if (focused) buttons[0].focus({ preventScroll: true });
  show();
}
