/** One tap starts a duel against an opponent. */

import { find } from "./dom.js";
import "./fresh.js";
import { deliverAndGo, messageOf } from "./http.js";

const list = find(".opponents");

for (const card of list.children) {
  const notice = find("[role=alert]", HTMLElement, card);
  const button = card.querySelector("button");
  button?.addEventListener("click", () => {
    const entered = { seats: [{ kind: "human" }, { kind: button.dataset.level }], answers: { players: 2 } };
    notice.textContent = "";
    deliverAndGo(`/ui/forms/${list.dataset.game}/tables`, entered, button).catch((error) => (notice.textContent = messageOf(error)));
  });
}
