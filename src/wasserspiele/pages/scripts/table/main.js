/** A table's page. */

import { find, html } from "../dom.js";
import { messageOf, url } from "../http.js";
import { sound } from "../stage/sounds.js";
import { Stage } from "../stage/stage.js";
import { t } from "../words.js";
import { offerGestures, showGesture } from "./company.js";
import { Connection } from "./connection.js";
import { Panels } from "./panels.js";
import { Play } from "./play.js";

/** @import { Command, TableOpening, Update } from "../types.js" */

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

/** @param {Update} update */
function updated(update) {
  // The board is drawn with the seats' looks.
  if (update.seats.some(({ look }, seat) => look !== opening.update.seats[seat].look)) return location.reload();
  for (const [seat, { name, role, absent }] of update.seats.entries()) {
    find(".name", HTMLElement, stage.seats[seat]).textContent = name;
    find(".role", HTMLElement, stage.seats[seat]).textContent = role;
    stage.seats[seat].classList.toggle("absent", absent);
  }
  for (const tool of /** @type {const} */ (["undo", "hint", "react"])) {
    const button = find(`[data-tool="${tool}"]`, HTMLButtonElement);
    button.hidden = tool === "undo" ? !update.member : !update.may[tool];
    button.setAttribute("aria-disabled", String(!update.may[tool]));
  }
  if (update.notices !== notices) find(".requests").innerHTML = notices = update.notices;
  callPlayer(Boolean(update.offer && !update.offer.forced));
  play.take(update);
  panels.refresh();
}

/** @param {boolean} now whether the table waits for this viewer */
function callPlayer(now) {
  document.title = now ? t("● Your turn · {title}", { title }) : title;
  if (now && !deciding && document.hidden) sound("chime");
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
  stage.controls.replaceChildren(html("button", { class: "wide", "data-panel": "ending" }, t("The result")));
  if (connection.known.member) {
    stage.controls.append(html("button", { class: "primary wide", "data-go": "rematch" }, t("Play again")));
  }
  if (witnessed) void panels.open("ending");
}

/** @param {Command} command */
async function send(command) {
  stage.showError("");
  await connection.send(command).catch((error) => stage.showError(messageOf(error)));
}

/** A link's key follows its `#`. A host whose table has free seats is shown the invitation, once. */
async function followLink() {
  const keys = new URLSearchParams(location.hash.slice(1));
  const [invitation, seat] = [keys.get("invite"), keys.get("seat")];
  if (seat) {
    history.replaceState(null, "", location.pathname + location.search);
    await send({ verb: "follow_link", key: seat });
  }
  panels.invitation = invitation ?? "";
  stage.element.classList.toggle("invited", Boolean(invitation));
  const { member, over } = connection.known;
  if (invitation && !member && !over) await panels.open("joining");
  else if (opening.inviting && !history.state?.invited) {
    history.replaceState({ invited: true }, "");
    await panels.open("invitation");
  }
}

find('[data-tool="undo"]').addEventListener("click", () => play.dropEntry() || send({ verb: "take_back", version: connection.known.version }));
find('[data-tool="hint"]').addEventListener("click", () => play.hint());
find(".error").addEventListener("click", () => stage.showError(""));
addEventListener("hashchange", followLink);
offerGestures(stage, connection, opening.places, () => play.isDeciding);
updated(opening.update);
void followLink();
