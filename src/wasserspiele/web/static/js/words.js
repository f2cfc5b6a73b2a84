/** German and English in scripts. The page carries the catalogues whose names start with `browser-`. */

/** @typedef {Record<string, string | number>} Params */

/** @type {Record<string, string[]>} */
const messages = JSON.parse(document.querySelector('meta[name="messages"]')?.getAttribute("content") ?? "{}");

/**
 * @param {string} text
 * @param {Params} params
 */
const filled = (text, params) => text.replace(/\{(\w+)\}/g, (_, name) => String(params[name]));

/**
 * @param {string} message the English
 * @param {Params} [params]
 */
export function t(message, params = {}) {
  return filled(messages[message]?.[0] ?? message, params);
}

/**
 * A message that depends on a count, which fills `{n}`.
 * @param {string} one
 * @param {string} many
 * @param {number} n
 * @param {Params} [params]
 */
export function plural(one, many, n, params = {}) {
  return filled((messages[one] ?? [one, many])[Number(n !== 1)], { n, ...params });
}
