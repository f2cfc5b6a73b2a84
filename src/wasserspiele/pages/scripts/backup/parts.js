/** The one file can be far larger than a request may be. So it travels in parts, each of which is a whole file too. */

/**
 * @typedef {object} BackupFile
 * @property {number} backup the format's version
 * @property {Record<string, unknown>} [tables]
 * @property {Record<string, Record<string, unknown>>} [progress] by kind and key
 * @property {Record<string, string>} [browser]
 */

/**
 * @param {BackupFile[]} parts
 * @returns {BackupFile}
 */
export function joined(parts) {
  /** @type {Record<string, Record<string, unknown>>} */
  const progress = {};
  for (const part of parts) {
    for (const [kind, documents] of Object.entries(part.progress ?? {})) Object.assign((progress[kind] ??= {}), documents);
  }
  return { backup: parts[0].backup, tables: Object.assign({}, ...parts.map((part) => part.tables)), progress };
}

/**
 * The parts of a file, without what is the browser's. The first has all that is no table and no document, and also
 * whatever has the wrong form, so that the host names it. Finished games come before tables, which they may replace.
 * @param {any} file
 * @param {number} mostBytes of a part, unless it holds a single thing that is larger
 * @returns {BackupFile[]}
 */
export function cut(file, mostBytes) {
  if (!isObject(file)) return [file];
  const { tables = {}, progress = {}, browser: _, ...rest } = file;
  if (!isObject(tables) || !isObject(progress) || !Object.values(progress).every(isObject)) return [{ ...rest, tables, progress }];
  const { backup } = rest;
  const documents = Object.entries(progress).flatMap(([kind, all]) => portions(all, mostBytes).map((some) => ({ backup, progress: { [kind]: some } })));
  return [rest, ...documents, ...portions(tables, mostBytes).map((some) => ({ backup, tables: some }))];
}

/** @param {unknown} value */
export const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {Record<string, unknown>} all
 * @param {number} mostBytes
 */
function portions(all, mostBytes) {
  const encoder = new TextEncoder();
  /** @type {[string, unknown][][]} */
  const found = [];
  let room = 0;
  for (const entry of Object.entries(all)) {
    const bytes = encoder.encode(JSON.stringify(entry)).length;
    if (bytes > room) {
      found.push([]);
      room = mostBytes;
    }
    found[found.length - 1].push(entry);
    room -= bytes;
  }
  return found.map(Object.fromEntries);
}
