/** Quiet sounds, made of a few notes each. */

import { preferences } from "./preferences.js";

/** @typedef {[start: number, hertz: number, seconds: number, slideTo?: number]} Note */

/** @type {Record<import("../types.js").Sound | "chime", Note[]>} */
const TUNES = {
  step: [[0, 420, 0.07, 560]],
  dice: [[0, 240, 0.03], [0.07, 310, 0.03], [0.16, 220, 0.03], [0.28, 280, 0.04]],
  splash: [[0, 300, 0.12, 900], [0.1, 500, 0.1, 1200]],
  good: [[0, 523, 0.14], [0.11, 659, 0.14], [0.22, 784, 0.3]],
  bad: [[0, 330, 0.18, 300], [0.18, 262, 0.35, 220]],
  clash: [[0, 196, 0.1, 140], [0.12, 233, 0.14, 150]],
  win: [[0, 523, 0.18], [0.15, 659, 0.18], [0.3, 784, 0.18], [0.45, 1047, 0.7], [0.45, 659, 0.7]],
  chime: [[0, 880, 0.5], [0.18, 1319, 0.8]],
};

/** A viewer who has touched nothing for this long may be looking elsewhere. */
const IDLE_MS = 30_000;

/** @type {AudioContext | undefined} */
let audio;
let touchedAt = performance.now();

// Browsers let a page start its sound only after a click or a key.
for (const kind of ["click", "pointerup", "keydown", "change"]) {
  addEventListener(kind, (event) => {
    touchedAt = performance.now();
    if (event.isTrusted && (preferences.sounds || preferences.chime)) void (audio ??= new AudioContext()).resume();
  });
}

// iOS interrupts the sound of a hidden page, and does not always start it again.
document.addEventListener("visibilitychange", () => document.hidden || audio?.resume().catch(() => {}));

/** @param {import("../types.js").Sound} name */
export function sound(name) {
  if (preferences.sounds && !document.hidden) play(TUNES[name]);
}

/** Call a viewer who is not looking. iOS silences a hidden page, so there only one that has waited long can chime. */
export function chime() {
  if (preferences.chime && (document.hidden || performance.now() - touchedAt > IDLE_MS)) play(TUNES.chime);
}

/** @param {Note[]} notes */
function play(notes) {
  // Notes for an interrupted sound would be kept, and heard when they no longer mean anything.
  if (!audio || audio.state === "interrupted") return;
  for (const [delay, hertz, seconds, slideTo] of notes) {
    const start = audio.currentTime + delay;
    const voice = new OscillatorNode(audio, { type: "triangle" });
    const volume = new GainNode(audio, { gain: 0 });
    voice.frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(slideTo ?? hertz, start + seconds);
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(0.09, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    voice.connect(volume).connect(audio.destination);
    voice.start(start);
    voice.stop(start + seconds);
  }
}
