/** The viewer's language. A server keeps that choice in a cookie, and the app in the browser's storage. */

import { recall, remember } from "../../../pages/scripts/storage.js";

const KEY = "wasserspiele.language";
let chosen = recall(KEY);

/** One of ours: the chosen one, or else the first that the browser wants. */
export function language() {
  const ours = [...document.querySelectorAll("body > [lang]")].map((each) => each.getAttribute("lang"));
  return [chosen ?? "", ...navigator.languages].map((each) => each.split("-")[0]).find((each) => ours.includes(each)) ?? "en";
}

/** @param {string | null} cookie as the pages set it */
export function takeCookie(cookie) {
  const lang = cookie?.match(/^lang=(\w+)/)?.[1];
  if (!lang) return;
  remember(KEY, (chosen = lang));
  showLanguage();
}

/** The shell has its few words in every language. */
export function showLanguage() {
  const lang = (document.documentElement.lang = language());
  for (const part of document.querySelectorAll("body > [lang]")) part.toggleAttribute("hidden", part.getAttribute("lang") !== lang);
  document.querySelector("link[rel=manifest]")?.setAttribute("href", `manifest-${lang}.json`);
}
