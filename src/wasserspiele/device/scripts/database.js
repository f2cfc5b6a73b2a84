/** The app's database in the browser. */

import { openDB } from "idb";

/** @import { IDBPDatabase } from "idb" */

/**
 * @typedef {object} Snapshot A page as it was last drawn. It is shown while Python starts.
 * @property {string} html
 * @property {string} folder of the release that drew it
 * @property {string} language
 * @property {string | undefined} row of its table at that time
 */

/** @typedef {{texts: {key: string, value: string}, snapshots: {key: string, value: Snapshot}}} Stores */

/** The version of the stored format, which `device/keeper.py` describes. An older release refuses a newer one. */
const FORMAT = 1;

/** @type {Promise<IDBPDatabase<Stores>> | null} */
let opened = null;

/**
 * Use the database. A browser may close it at any time, as Safari does while it sleeps, so it is opened again once.
 * @template T
 * @param {string} folder of the release
 * @param {(database: IDBPDatabase<Stores>) => Promise<T>} use
 */
export async function withDatabase(folder, use) {
  try {
    return await use(await (opened ??= open(folder)));
  } catch {
    return use(await (opened = open(folder)));
  }
}

/**
 * The key of the table that a page shows, if it shows one.
 * @param {string} address
 */
export const tableKeyOf = (address) => address.match(/^\/tables\/([\w-]+)$/)?.[1].replace(/^/, "table/");

/**
 * Each folder of a site has its own database, so that two copies of the app on one host leave each other alone.
 * @param {string} folder
 * @returns {Promise<IDBPDatabase<Stores>>}
 */
async function open(folder) {
  /** @type {IDBPDatabase<Stores>} */
  const database = await openDB(`wasserspiele ${new URL(".", folder).pathname}`, FORMAT, {
    upgrade(empty) {
      empty.createObjectStore("texts");
      empty.createObjectStore("snapshots");
    },
    blocking: () => database.close(),
  });
  return database;
}
