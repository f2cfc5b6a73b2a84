/** What the viewer sets in the menu. The browser keeps it for all tables. */

import { recall, remember } from "../storage.js";

/** @type {Record<string, number>} */
const SLOWNESS = { slow: 1.7, normal: 1, fast: 0.45, instant: 0 };

export const preferences = {
  /** What all durations are multiplied by. */
  slowness: 1,
  sounds: false,
  chime: false,
  speech: false,
};

/**
 * Show what is stored in the menu's controls, and follow them from now on.
 * @param {HTMLElement} menu
 * @param {Element} board
 */
export function followMenu(menu, board) {
  for (const input of menu.querySelectorAll("input")) {
    const { name, value } = input;
    const key = name === "layer" ? `layer ${value}` : name;
    const apply = () => {
      if (name === "speed" && input.checked) preferences.slowness = SLOWNESS[value];
      if (name === "sounds" || name === "chime" || name === "speech") preferences[name] = input.checked;
      if (name === "layer") {
        for (const part of board.getElementsByClassName(value)) part.classList.toggle("hidden-layer", !input.checked);
      }
    };
    const stored = recall(key);
    if (name === "speed") input.checked = value === (stored && stored in SLOWNESS ? stored : "normal");
    else input.checked = stored ? stored === "true" : name === "layer";
    apply();
    input.addEventListener("change", () => {
      remember(key, name === "speed" ? value : String(input.checked));
      apply();
    });
  }
}
