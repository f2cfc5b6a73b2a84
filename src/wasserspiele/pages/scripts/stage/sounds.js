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

/** @type {AudioContext | undefined} */
let audio;

// Browsers let a page start its sound only after a click or a key.
for (const kind of ["click", "keydown", "change"]) {
  addEventListener(kind, (event) => {
    if (event.isTrusted && (preferences.sounds || preferences.chime)) void (audio ??= new AudioContext()).resume();
  });
}

/** @param {keyof typeof TUNES} name */
export function sound(name) {
  if (!audio || !(name === "chime" ? preferences.chime : preferences.sounds && !document.hidden)) return;
  for (const [delay, hertz, seconds, slideTo] of TUNES[name]) {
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
