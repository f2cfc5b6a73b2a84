/** The coach's review of a record. The tab keeps the latest, so that coming back to it needs no second one. */

import { svg } from "../dom.js";
import { fingerprint } from "../fingerprint.js";
import { request } from "../http.js";
import { ring } from "../stage/marks.js";

/** @import { Overlay } from "../stage/overlay.js" */
/** @import { Choice, ShownMistake } from "../types.js" */

const KEY = "review";
const SIGNS = { good: "M-2.2 0l1.6 1.7 2.9-3.4", bad: "M-1.8-1.8l3.6 3.6M1.8-1.8l-3.6 3.6" };

/**
 * @param {object} record
 * @returns {{record: string, lang: string, panel: string} | null} its review in any language, if this tab has it
 */
export function keptReview(record) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    return kept.record === fingerprint(JSON.stringify(record)) ? kept : null;
  } catch {
    return null;
  }
}

/**
 * The review as HTML from the host, which has escaped all text in it. Throws a `Failure`.
 * @param {object} record
 */
export async function reviewOf(record) {
  const { lang } = document.documentElement;
  const kept = keptReview(record);
  if (kept?.lang === lang) return kept.panel;
  const panel = await (await request("/ui/records/review", { record })).text();
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ record: fingerprint(JSON.stringify(record)), lang, panel }));
  } catch {
    // Without storage the coach is asked again.
  }
  return panel;
}

/**
 * Draw the move that was played and the better one. Only a sign at the edge of each field lies over the pieces.
 * @param {Overlay} overlay
 * @param {ShownMistake} mistake
 */
export function markMistake(overlay, { played, better }) {
  overlay.trail.replaceChildren();
  markMove(overlay, played, "bad");
  markMove(overlay, better, "good");
}

/**
 * @param {Overlay} overlay
 * @param {Choice} choice
 * @param {"good" | "bad"} tone
 */
function markMove(overlay, { move }, tone) {
  if (!move) return;
  const { route } = move;
  const end = route[route.length - 1];
  overlay.plan.append(ring(overlay, route[0], "selected"), ring(overlay, end, tone), overlay.route(route, tone));
  // The sign stands on the far side of the field, clear of the piece. Both moves may end there, so each leans its own way.
  const before = route[route.length - 2] ?? end;
  const angle = Math.atan2(end[1] - before[1], end[0] - before[0]) + (tone === "good" ? 0.8 : -0.8);
  const sign = svg("g", { transform: `translate(${10 * Math.cos(angle)} ${10 * Math.sin(angle)}) scale(1.25)` });
  sign.append(svg("circle", { r: 4.4 }), svg("path", { d: SIGNS[tone] }));
  overlay.counts.append(overlay.mark(end, { class: `sign ${tone}` }, sign));
}
