/** The page that opens a shared link or an invitation's code. Nothing is started or stored before a button is tapped. */

import { find } from "../dom.js";
import { shelve } from "../editor/shelf.js";
import { Failure, ask, deliverAndGo, go, messageOf, url } from "../http.js";
import "../language.js";
import { handOverInput } from "../new-game/input.js";
import { t } from "../words.js";

/** @import { Destination, OpenedLink } from "../types.js" */

const PATIENCE_MS = 30_000;
/** Anything this short is meant as a code, unless it has a sign that only links have. */
const LIKE_A_CODE = /^[^#/:]{1,24}$/;
/** The host refuses a far shorter link, and says why. The whole might be over its limit for a request. */
const MOST_SENT = 100_000;

const page = find("#shared");
const shown = find(".opened");
const form = find(".asking", HTMLFormElement);
const field = find("input", HTMLInputElement, form);
const problem = find(".notice", HTMLElement, form);
/** @type {OpenedLink | null} */
let opened = null;
let latest = 0;

/**
 * @param {string} link
 * @param {boolean} isTyped whether it comes from the field, and not from the page's address
 */
async function open(link, isTyped) {
  const asked = ++latest;
  if (!isTyped) page.dataset.state = "loading";
  try {
    /** @type {OpenedLink} */
    const answer = await ask("/ui/shared/open", { link: link.slice(0, MOST_SENT) }, PATIENCE_MS);
    if (asked !== latest) return;
    // The address then has the link, so that a reload and the back button work as they do for any other.
    if (isTyped && location.hash !== `#${answer.text}`) return go(`/shared#${answer.text}`);
    opened = answer;
    shown.innerHTML = answer.markup;
    const styles = find("link", HTMLLinkElement, shown);
    await new Promise((resolve) => (styles.onload = styles.onerror = resolve));
    if (asked !== latest) return;
    page.dataset.state = "shown";
    find("h1", HTMLElement, shown).focus({ preventScroll: true });
  } catch (error) {
    if (asked !== latest) return;
    // One tap then tries again.
    if (!isTyped && error instanceof Failure && error.status !== 422) field.value = link;
    fail(error);
  }
}

/** @param {string} code */
async function follow(code) {
  try {
    /** @type {Destination} */
    const { path } = await ask("/ui/codes", { code }, PATIENCE_MS);
    go(path);
  } catch (error) {
    fail(error);
  }
}

/** @param {unknown} error */
function fail(error) {
  problem.textContent = messageOf(error);
  page.dataset.state = "failed";
}

function followAddress() {
  opened = null;
  shown.replaceChildren();
  problem.textContent = field.value = "";
  if (location.hash.length > 1) return void open(location.hash, false);
  latest += 1;
  page.dataset.state = "asking";
  field.focus();
}

/**
 * @param {() => void} store
 * @param {string} path of the page that takes up what is stored
 */
function storeAndGo(store, path) {
  try {
    store();
  } catch {
    throw new Error(t("For this, allow this site to store data in the browser."));
  }
  go(path);
}

/** @param {OpenedLink} link */
function putOnShelf({ game, draft, title }) {
  if (!draft || !shelve(game, draft, title)) throw new Error(t("This browser cannot keep the board. Its storage is full or switched off."));
}

/** @type {Record<string, (link: OpenedLink, button: HTMLElement) => unknown>} */
const deeds = {
  play: ({ text }, button) => deliverAndGo("/ui/shared/tables", { link: text }, button),
  watch: ({ record }) => storeAndGo(() => sessionStorage.setItem("record", JSON.stringify(record)), "/records?kept=1"),
  form({ game, entered }) {
    if (entered) storeAndGo(() => handOverInput(game, entered), `/games/${game}${entered.start ? "?start=1" : ""}`);
  },
  edit(link) {
    putOnShelf(link);
    go(`/workshop/${link.game}`);
  },
  shelve(link) {
    putOnShelf(link);
    find(".notice.good", HTMLElement, shown).textContent = t("It is on your shelf. You find it in the editor.");
  },
};

shown.addEventListener("click", async ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button || !opened) return;
  const notice = find(".notice.bad", HTMLElement, shown);
  notice.textContent = "";
  try {
    await deeds[button.dataset.do ?? ""](opened, button);
  } catch (error) {
    notice.textContent = messageOf(error);
    notice.scrollIntoView({ block: "nearest" });
  }
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = field.value.trim();
  const tables = location.origin + url("/tables/");
  problem.textContent = "";
  page.dataset.state = "asking";
  if (typed.startsWith(tables)) go(`/tables/${typed.slice(tables.length)}`);
  else if (LIKE_A_CODE.test(typed)) void follow(typed);
  else void open(typed, true);
});
addEventListener("hashchange", followAddress);
followAddress();
