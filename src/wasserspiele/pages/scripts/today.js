/** Today's challenge, by the date on the viewer's own clock. */

import { find } from "./dom.js";
import "./fresh.js";
import { deliverAndGo, messageOf, request } from "./http.js";
import { share } from "./sharing.js";

const tasks = find("#tasks");
const problem = find("#problem");
let shownDay = "";

function today() {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()].map((part) => String(part).padStart(2, "0")).join("-");
}

async function show() {
  const day = tasks.dataset.day || today();
  find("#other-day").hidden = day === today();
  if (day === shownDay) return;
  tasks.innerHTML = await (await request(`/ui/days/${day}`)).text();
  shownDay = day;
}

/** @param {HTMLButtonElement} button */
async function press(button) {
  if (button.dataset.start) await deliverAndGo(button.dataset.start, {}, button);
  else find("[role=status]", HTMLElement, tasks).textContent = await share(find("#shared"));
}

/** @param {Promise<void>} work */
function report(work) {
  problem.textContent = "";
  work.catch((error) => {
    problem.textContent = messageOf(error);
    problem.scrollIntoView({ block: "nearest" });
  });
}

tasks.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (button) report(press(button));
});
// A page that was left open overnight shows the new day.
document.addEventListener("visibilitychange", () => document.hidden || report(show()));
report(show());
