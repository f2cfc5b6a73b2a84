/** Texts are written for the eye. This spells out what a voice would skip or misread. */

/** @typedef {[written: RegExp, said: string]} Rule */

/** @type {Record<string, Rule[]>} */
const BY_LANGUAGE = {
  en: [
    [/=/g, " makes "],
    [/→/g, " becomes "],
  ],
  de: [
    [/=/g, " macht "],
    [/→/g, " wird zu "],
    // A voice says "eins" for every 1.
    [/\b1 (?=Feld\b)/g, "ein "],
    [/\b([Ii]n) 1 (?=(Zug|Schritt)\b)/g, "$1 einem "],
    // A full stop after a number may make it an ordinal.
    [/(\d)\.(?= |$)/g, "$1 ."],
  ],
};

/** @type {Rule[]} */
const BOTH_LANGUAGES = [
  // The sign that a game's title may begin with is not spoken.
  [/#(?=[a-z])/gi, ""],
  // A field of the pond, such as 3/4, is neither a fraction nor a date.
  [/(\d)\/(?=\d)/g, "$1, "],
  [/−/g, " minus "],
  [/\+/g, " plus "],
  [/ · /g, ", "],
  [/[\u00ad±„“”…]/g, ""],
  // A voice would describe each emoji in a player's name.
  [/[\u2600-\u27bf\u{1f000}-\u{1faff}\ufe0f]/gu, ""],
];

/**
 * @param {string} text
 * @param {string} language "de" or "en"
 */
export function pronounced(text, language) {
  // A capital letter makes a field of the sea, such as m2, no unit and no word.
  let said = text.replace(/\s+/g, " ").replace(/(^| )[a-z](?=\d+\b)/g, (letter) => letter.toUpperCase());
  for (const [written, instead] of [...BOTH_LANGUAGES, ...BY_LANGUAGE[language]]) said = said.replace(written, instead);
  return said.replace(/ +/g, " ").trim();
}

/** @param {string} line such as a heading. A voice pauses only at a punctuation mark. */
export const asSentence = (line) => (/[.!?:]$/.test(line) ? line : `${line}.`);
