/** German and English in scripts. The page carries the catalogues whose names start with `browser-`. */

/** @typedef {Record<string, string | number>} Params */

/** @type {Record<string, string[]>} */
const messages = JSON.parse(document.querySelector('meta[name="messages"]')?.getAttribute("content") ?? "{}");

/**
 * @param {string} message the English
 * @param {Params} [params]
 */
export function t(message, params = {}) {
  return (messages[message]?.[0] ?? message).replace(/\{(\w+)\}/g, (_, name) => String(params[name]));
}
