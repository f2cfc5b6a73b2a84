/** The browser's share of the one file: settings, what was last entered in the forms, and the editors' drafts. */

import { recall, remember } from "../storage.js";
import { t } from "../words.js";
import { isObject } from "./parts.js";

/** On a file host, other sites share the storage. So only these keys are saved and restored. */
const OURS = /^(speed|sounds|chime|layer .+|wish:.+|crew:.+|workshop-.+)$/;
const PHOTO = "workshop-photo";

/** @param {string} key */
const isDraft = (key) => key.startsWith("workshop-") && key !== PHOTO;

/** @returns {Record<string, string>} */
export function kept() {
  try {
    return Object.fromEntries(Object.entries(localStorage).filter(([key]) => OURS.test(key)));
  } catch {
    return {};
  }
}

/**
 * The entries of a file that are ours. Throws if one is not what its page stores.
 * @param {any} entries
 * @returns {[string, string][]}
 */
export function checked(entries = {}) {
  const damaged = (/** @type {string} */ key) => new Error(t("This part of the file is damaged: {key}", { key }));
  if (!isObject(entries)) throw damaged("browser");
  const ours = Object.entries(entries).filter(([key]) => OURS.test(key));
  for (const [key, value] of ours) {
    const isSound = typeof value === "string" && (isDraft(key) ? stepsIn(value).length : key !== PHOTO || value.startsWith("data:image/"));
    if (!isSound) throw damaged(`browser.${key}`);
  }
  return ours;
}

/**
 * What is set here stays. A draft from the file goes into the undo history of one that is here.
 * @param {[string, string][]} entries
 */
export function merge(entries) {
  const outcome = { changed: 0, behindUndo: 0, lost: 0 };
  // The photo is the largest by far, and must not take the room of anything else.
  for (const [key, value] of [...entries].sort(([a], [b]) => Number(a === PHOTO) - Number(b === PHOTO))) {
    const here = recall(key);
    const steps = isDraft(key) ? stepsIn(here) : [];
    if (here === null || (isDraft(key) && !steps.length)) {
      outcome[remember(key, value) ? "changed" : "lost"] += 1;
    } else if (isDraft(key)) {
      const draft = stepsIn(value).at(-1);
      if (steps.some((step) => JSON.stringify(step) === JSON.stringify(draft))) continue;
      steps.splice(-1, 0, draft);
      outcome[remember(key, JSON.stringify(steps)) ? "behindUndo" : "lost"] += 1;
    } else if (key === PHOTO && here !== value) {
      outcome.lost += 1;
    }
  }
  return outcome;
}

/**
 * An editor's undo history, with the current draft last. Empty if the text is none.
 * @param {string | null} text
 * @returns {unknown[]}
 */
function stepsIn(text) {
  try {
    const steps = JSON.parse(text ?? "");
    return Array.isArray(steps) && steps.every(isObject) ? steps : [];
  } catch {
    return [];
  }
}
