/** The start page's one-click games. */

import { find } from "./dom.js";
import { found } from "./new-game/founding.js";

for (const offer of document.querySelectorAll(".offer")) {
  for (const button of offer.querySelectorAll("button")) {
    const { game = "", wish = "" } = button.dataset;
    button.addEventListener("click", () => found(game, JSON.parse(wish), button, find("[role=alert]", HTMLElement, offer)));
  }
}

// Coming back from a table, the browser may show the list of games as it was before.
addEventListener("pageshow", (event) => event.persisted && location.reload());
