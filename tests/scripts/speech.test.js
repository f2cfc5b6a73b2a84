import assert from "node:assert/strict";
import { test } from "node:test";

import { Narrator } from "../../src/wasserspiele/pages/scripts/speech/narrator.js";
import { pronounced } from "../../src/wasserspiele/pages/scripts/speech/pronounce.js";
import { Speech } from "../../src/wasserspiele/pages/scripts/speech/speech.js";
import { bestVoice } from "../../src/wasserspiele/pages/scripts/speech/voices.js";
import { hurry } from "../../src/wasserspiele/pages/scripts/stage/pace.js";
import { preferences } from "../../src/wasserspiele/pages/scripts/stage/preferences.js";
import { usePage } from "./browser.js";

const voice = (name, lang, more) => ({ name, lang, voiceURI: name, localService: true, default: false, ...more });
const meal = (text) => ({ text, picture: null, sound: "good" });

/** A narrator whose device says a text until the test calls `end` or `fail`. */
function useNarrator(context, { slowness = 1, voices = [voice("Daniel", "en-GB")] } = {}) {
  const advance = usePage(context);
  globalThis.navigator ??= {};
  navigator.languages ??= [];
  Object.assign(preferences, { speech: true, slowness });
  hurry(false);
  const device = {
    said: [],
    current: null,
    SpeechSynthesisUtterance: function (text) {
      this.text = text;
    },
    speechSynthesis: {
      getVoices: () => voices,
      speak(utterance) {
        assert.equal(device.current, null, "two texts at once");
        device.said.push(utterance.text);
        device.current = utterance;
        utterance.onstart();
      },
      cancel: () => device.fail("interrupted"),
    },
    end: () => device.take().onend(),
    fail: (error) => device.take().onerror({ error }),
    take() {
      const { current } = device;
      device.current = null;
      return current;
    },
  };
  const speech = new Speech(device, "en", () => {});
  return { narrator: new Narrator(speech), device, advance };
}

function watch(promise) {
  const watched = { done: false };
  promise.then(() => (watched.done = true));
  return watched;
}

test("only a voice of the device and of the page's language is chosen", () => {
  const others = [voice("Cloud", "de-DE", { localService: false, default: true }), voice("Daniel", "en-GB"), voice("Dene", "den")];
  assert.equal(bestVoice(others, "de", ["de-DE"]), undefined);
  assert.equal(bestVoice([...others, voice("Deutsch", "de_AT")], "de", []).name, "Deutsch");
});

test("an ordinary voice comes before a joke, and then the system's own, and then the viewer's region", () => {
  const voices = [voice("Bubbles", "en-US", { default: true }), voice("Karen", "en-AU"), voice("Daniel", "en-GB")];
  assert.equal(bestVoice(voices, "en", ["en-US"]).name, "Karen");
  assert.equal(bestVoice(voices, "en", ["en-GB"]).name, "Daniel");
  assert.equal(bestVoice([...voices, voice("Moira", "en-IE", { default: true })], "en", ["en-GB"]).name, "Moira");
});

test("signs, fields and the game's name are spelled out", () => {
  for (const [language, written, said] of [
    ["en", "You eat: red 11\u00a0−\u00a0green 17 = −6.", "You eat: red 11 minus green 17 makes minus 6."],
    ["en", "Up to 3/4. Blue 13 → 14", "Up to 3, 4. Blue 13 becomes 14"],
    ["en", "Red 🦀 swims to m2 in “#meeresart” …", "Red swims to M2 in meeresart"],
    ["de", "Die beiden würfeln 6 + 4 = 10. Zusammen\u00adarbeit!", "Die beiden würfeln 6 plus 4 macht 10 . Zusammenarbeit!"],
    ["de", "Schwimm 1 Feld, nicht 11 Felder. Gewonnen, in 1 Zug!", "Schwimm ein Feld, nicht 11 Felder. Gewonnen, in einem Zug!"],
  ]) {
    assert.equal(pronounced(written, language), said);
  }
});

test("after a burst of moves, only the last big moment and the prompt are left to say", async (context) => {
  const { narrator, device, advance } = useNarrator(context, { slowness: 0 });
  for (let move = 1; move <= 50; move++) {
    narrator.moveOn();
    await narrator.tell(meal(`Meal ${move}`));
    await narrator.tell({ text: "A step", picture: null, sound: "step" });
    narrator.ask(`Prompt ${move}`);
  }
  await advance(100);
  device.end();
  device.end();
  assert.deepEqual(device.said, ["Meal 1", "Meal 50", "Prompt 50"]);
});

test("at the normal speed the stage waits for a big moment's text, and at a faster one it does not", async (context) => {
  const { narrator, device, advance } = useNarrator(context);
  const told = watch(narrator.tell(meal("The red frog eats.")));
  await advance(1000);
  assert.equal(told.done, false);
  device.end();
  preferences.slowness = 0.45;
  const toldFast = watch(narrator.tell(meal("The red duck eats.")));
  await advance(0);
  assert.deepEqual([told.done, toldFast.done], [true, true]);
});

test("a text that never ends holds up the stage once, and the next text is still said", async (context) => {
  const { narrator, device, advance } = useNarrator(context);
  const told = watch(narrator.tell(meal("Yum!")));
  narrator.ask("Your turn");
  await advance(1500);
  assert.equal(told.done, true);
  await advance(1500);
  await advance(100);
  assert.deepEqual(device.said, ["Yum!", "Your turn"]);
  const next = watch(narrator.tell(meal("Yuck!")));
  await advance(0);
  assert.equal(next.done, true);
});

test("a prompt ends with the next move, and skipping ahead ends everything", async (context) => {
  const { narrator, device, advance } = useNarrator(context, { slowness: 0 });
  narrator.ask("Your turn");
  narrator.moveOn();
  narrator.repeat();
  await advance(100);
  assert.equal(device.current, null);
  await narrator.tell(meal("Yum!"));
  narrator.moveOn();
  assert.equal(device.current.text, "Yum!");
  hurry(true);
  narrator.moveOn();
  await narrator.tell(meal("Yuck!"));
  await advance(100);
  assert.deepEqual([device.current, device.said], [null, ["Your turn", "Yum!"]]);
});

test("a hidden page is silent, and reads only its latest prompt when it is back", async (context) => {
  const { narrator, device } = useNarrator(context);
  document.hidden = true;
  narrator.ask("Red, roll!");
  await narrator.tell(meal("Yum!"));
  narrator.ask("Red, swim!");
  document.hidden = false;
  narrator.catchUp();
  device.end();
  narrator.catchUp();
  assert.deepEqual(device.said, ["Red, swim!"]);
});

test("a voice that fails gives way to the next, and never to a remote one", (context) => {
  const voices = [voice("Daniel", "en-GB"), voice("Karen", "en-AU"), voice("Cloud", "en-US", { localService: false })];
  const { narrator, device } = useNarrator(context, { voices });
  narrator.ask("Your turn");
  device.fail("synthesis-failed");
  assert.deepEqual([device.current.text, device.current.voice.name], ["Your turn", "Karen"]);
  device.fail("voice-unavailable");
  assert.deepEqual([device.current, narrator.isOn], [null, false]);
});

test("steps are counted aloud if there is time for each number, and no number comes late", async (context) => {
  const { narrator, device, advance } = useNarrator(context);
  narrator.count(9, 270);
  for (const step of [1, 2, 3]) {
    narrator.count(step, 600);
    await advance(600);
    assert.equal(device.current.text, String(step));
  }
  assert.deepEqual(device.said, ["1", "2", "3"]);
});

test("a notice is no longer read once it has gone", async (context) => {
  const { narrator, device, advance } = useNarrator(context);
  narrator.notice("No connection.");
  narrator.ask("Your turn");
  narrator.notice("");
  await advance(100);
  assert.equal(device.current.text, "Your turn");
});
