/** A table's page. */

import "../language.js";
import { find, html } from "../dom.js";
import { messageOf, url } from "../http.js";
import { offerSharing } from "../share/dialog.js";
import { chime } from "../stage/sounds.js";
import { Stage } from "../stage/stage.js";
import { t } from "../words.js";
import { arrive, keyInAddress } from "./arrival.js";
import { offerGestures, showGesture } from "./company.js";
import { Connection } from "./connection.js";
import { ignoreSecondTap } from "../double-tap.js";
import { Panels } from "./panels.js";
import { Play } from "./play.js";
import { redraw } from "./redraw.js";

/** @import { TableOpening, Update } from "../types.js" */

const LOADING_CHECK_MS = 700;

/** @type {TableOpening} */
const opening = JSON.parse(find("#panel").dataset.opening ?? "");
const title = document.title;
const stage = new Stage();
const connection = new Connection(opening.id, opening.update, {
  updated,
  connected,
  gestured: (gesture) => showGesture(stage, gesture),
});
const panels = new Panels(connection, (message) => stage.showError(message));
const play = new Play(stage, connection, ended);
let notices = "";
let deciding = false;
let drawnLooks = looksIn(opening.update);

/** @param {Update} update */
function looksIn(update) {
  return update.seats.map(({ look, bot }) => [look, bot]).join();
}

/** @param {string} looks */
async function drawLooks(looks) {
  drawnLooks = looks;
  try {
    await redraw(stage, opening.id);
    stage.parts.set(connection.known.frame.scene);
  } catch {
    drawnLooks = ""; // The next update tries again.
  }
}

/** @param {Update} update */
function updated(update) {
  const looks = looksIn(update);
  if (looks !== drawnLooks) void drawLooks(looks);
  // Whatever went wrong was about an earlier position.
  if (update.steps.length) stage.showError("");
  for (const [seat, { name, colour, role, absent }] of update.seats.entries()) {
    find(".name", HTMLElement, stage.seats[seat]).textContent = name;
    find(".role", HTMLElement, stage.seats[seat]).textContent = role;
    stage.seats[seat].classList.toggle("absent", absent);
    stage.seats[seat].setAttribute("data-colour", colour);
  }
  for (const tool of /** @type {const} */ (["undo", "hint", "react"])) {
    const button = find(`[data-tool="${tool}"]`, HTMLButtonElement);
    button.hidden = tool === "undo" ? !update.member : !update.may[tool];
    button.setAttribute("aria-disabled", String(!update.may[tool]));
  }
  if (update.notices !== notices) find(".requests").innerHTML = notices = update.notices;
  showLoading(update.loading);
  callPlayer(Boolean(update.offer && !update.offer.forced));
  play.take(update);
  panels.refresh();
}

/** @param {number | null} share */
function showLoading(share) {
  // At 0 the bar keeps moving by itself, since a host may know only when it is done.
  if (share) find("#loading", HTMLProgressElement).value = share;
}

/** @param {boolean} now whether the table waits for this viewer */
function callPlayer(now) {
  document.title = now ? t("● Your turn · {title}", { title }) : title;
  if (now && !deciding) chime();
  deciding = now;
}

/** @param {"online" | "offline" | "deleted"} state */
function connected(state) {
  const notice = find(".offline");
  if (notice.dataset.state === state) return;
  if (notice.dataset.state === "offline") stage.showError("");
  notice.dataset.state = state;
  notice.textContent = state === "offline" ? t("No connection. The game is safe; trying again …") : "";
  if (state !== "deleted") return;
  play.stop();
  notice.append(t("This table has been deleted."), " ", html("a", { href: url("/") }, t("To the start page")));
}

/** @param {boolean} witnessed */
function ended(witnessed) {
  stage.dice([]);
  const pictured = (/** @type {string} */ icon, /** @type {string} */ label) => [stage.isForChildren ? stage.icon(icon) : "", html("span", {}, label)];
  stage.controls.replaceChildren(html("button", { class: "wide", "data-panel": "ending" }, ...pictured("trophy", t("The result"))));
  if (connection.known.member) {
    stage.controls.append(html("button", { class: "primary wide", "data-go": "rematch" }, ...pictured("again", t("Play again"))));
  }
  if (witnessed) void panels.open("ending").then(readEnding);
}

function readEnding() {
  const lines = document.querySelectorAll("#panel[open] .ending :is(h2, h2 + p)");
  stage.narrator.ask([...lines].map((line) => line.textContent).join(" "));
}

async function takeBack() {
  ignoreSecondTap(find('[data-tool="undo"]'));
  if (play.dropEntry()) return;
  stage.showError("");
  const { version } = connection.known;
  await connection.send({ verb: "take_back", version }).catch((error) => stage.showError(messageOf(error)));
}

function followAddress() {
  stage.element.classList.toggle("invited", Boolean(keyInAddress("invite")));
  void arrive(panels, connection.known, opening.inviting);
}

find('[data-tool="undo"]').addEventListener("click", takeBack);
find('[data-tool="hint"]').addEventListener("click", () => play.hint());
find(".error").addEventListener("click", () => stage.showError(""));
addEventListener("hashchange", followAddress);
offerSharing(`${connection.path}/shared`);
offerGestures(stage, connection, opening.places, () => play.isDeciding);
// An engine's progress is no change at the table, so no news tells of it.
setInterval(() => connection.known.loading === null || connection.refresh(), LOADING_CHECK_MS);
updated(opening.update);
followAddress();
