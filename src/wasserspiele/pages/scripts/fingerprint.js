/**
 * A short name for a long text, by which it can be recognised in the browser's storage. It is no protection against forgery.
 * @param {string} text
 */
export function fingerprint(text) {
  let sum = 0;
  for (let i = 0; i < text.length; i += 1) sum = (Math.imul(sum, 31) + text.charCodeAt(i)) >>> 0;
  return `${text.length}-${sum}`;
}
