/** German and English in scripts. The page carries the catalogues whose names start with `browser-`. */

/** @typedef {Record<string, string | number>} Params */

/**
 * A function that gives an English message in the catalogue's language, with its `{placeholders}` filled in.
 * @param {Record<string, string[]>} catalogue the translations of each English message
 * @returns {(message: string, params?: Params) => string}
 */
export function translator(catalogue) {
  return (message, params = {}) =>
    (catalogue[message]?.[0] ?? message).replace(/\{(\w+)\}/g, (_, name) => String(params[name]));
}

// Outside a page there is no document, and messages stay English.
const carried = globalThis.document?.querySelector('meta[name="messages"]')?.getAttribute("content");

export const t = translator(JSON.parse(carried ?? "{}"));
