/** The start page's one-click games. */

import { find } from "./dom.js";
import "./fresh.js";
import { deliverAndGo, messageOf } from "./http.js";

for (const part of document.querySelectorAll(".offer > div")) {
  const notice = find("[role=alert]", HTMLElement, part);
  for (const button of part.querySelectorAll("button")) {
    const { game = "", input = "" } = button.dataset;
    button.addEventListener("click", () => {
      notice.textContent = "";
      deliverAndGo(`/ui/forms/${game}/tables`, JSON.parse(input), button).catch((error) => (notice.textContent = messageOf(error)));
    });
  }
}
