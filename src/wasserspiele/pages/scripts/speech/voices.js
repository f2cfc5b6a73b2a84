/** Which of a device's voices reads to us. */

/** Apple's devices list voices that sing, bleat or sound like robots, some of them before the ordinary ones. */
const ODD_FAMILY = /com\.apple\.(eloquence|speech\.synthesis\.voice)/;
const ODD_NAME = new RegExp(
  "^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Jester|Junior|Kathy|Organ" +
    "|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\\b",
);

/** @param {string} tag such as "de-AT", which Android spells "de_AT" */
const normal = (tag) => tag.toLowerCase().replaceAll("_", "-");

/**
 * The best voice for a language among those that work on the device itself. Any other would send our text away.
 * @param {SpeechSynthesisVoice[]} voices
 * @param {string} language "de" or "en"
 * @param {readonly string[]} regions the viewer's languages, such as "de-AT"
 * @returns {SpeechSynthesisVoice | undefined}
 */
export function bestVoice(voices, language, regions) {
  /** @param {SpeechSynthesisVoice} voice */
  const merit = (voice) => {
    const oddness = Number(ODD_FAMILY.test(voice.voiceURI)) + Number(ODD_NAME.test(voice.name));
    const isFromHere = regions.map(normal).includes(normal(voice.lang));
    return 2 * Number(voice.default) + Number(isFromHere) - 4 * oddness;
  };
  return voices
    .filter((voice) => voice.localService === true && normal(voice.lang).split("-")[0] === language)
    .sort((a, b) => merit(b) - merit(a))[0];
}
