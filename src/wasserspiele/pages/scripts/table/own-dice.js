/** Entering what real dice show. */

import { html } from "../dom.js";
import { t } from "../words.js";

/**
 * @param {import("../stage/stage.js").Stage} stage
 * @param {import("../types.js").Offer} offer
 * @param {(faces: number[]) => void} entered
 */
export function askForDice(stage, offer, entered) {
  const count = offer.dice;
  /** @type {number[]} */
  const faces = [];
  const show = () => {
    stage.dice([...faces, ...Array(count - faces.length).fill(0)]);
    const which = faces.length ? t("And the second die?") : t("Roll two dice. What does the first show?");
    stage.caption(count === 1 ? t("Roll a die. What does it show?") : which);
  };
  const buttons = [1, 2, 3, 4, 5, 6].map((face) => {
    const button = html("button", { class: "square chip", "data-face": face, "aria-label": face }, stage.die(face));
    button.addEventListener("click", () => {
      faces.push(face);
      show();
      button.dataset.half = "";
      if (faces.length < count) return;
      const cause = offer.void_rolls[String(faces)];
      if (cause) {
        askForDice(stage, offer, entered);
        stage.caption(cause, "clash");
        return stage.announce(cause);
      }
      stage.turnPanel.focus({ preventScroll: true });
      stage.controls.replaceChildren();
      entered(faces);
    });
    return button;
  });
  const focused = stage.turnPanel.contains(document.activeElement);
  stage.controls.replaceChildren(...buttons);
  if (focused) buttons[0].focus({ preventScroll: true });
  show();
}
