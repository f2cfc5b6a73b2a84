/** The `Storage` of `device/storage.py`, in IndexedDB. */

import { withDatabase } from "../database.js";

/** @import { StorageTrouble } from "../types.js" */
/** @typedef {Parameters<typeof withDatabase>[1]} Use */

/** @type {Record<string, StorageTrouble>} */
const TROUBLES = { QuotaExceededError: "full", VersionError: "newer" };

export class Storage {
  #folder;
  #tell;
  #hasWorked = false;

  /**
   * @param {string} folder of the release
   * @param {(trouble: StorageTrouble) => void} tell called after each failure, and after each write
   */
  constructor(folder, tell) {
    this.#folder = folder;
    this.#tell = tell;
  }

  /** @param {string} key */
  get(key) {
    return this.#read((database) => database.get("texts", key), undefined);
  }

  /**
   * The keys, and their texts.
   * @param {string} first
   * @param {string} last
   * @param {number | undefined} limit
   */
  between(first, last, limit) {
    if (first > last || limit === 0) return Promise.resolve([[], []]);
    return this.#read(
      (database) => {
        const { store } = database.transaction("texts");
        const range = IDBKeyRange.bound(first, last);
        return Promise.all([store.getAllKeys(range, limit), store.getAll(range, limit)]);
      },
      [[], []],
    );
  }

  /** @param {string} json of the expected texts and the written ones, each by key */
  async commit(json) {
    /** @type {Record<string, string | null>[]} */
    const [expected, written] = JSON.parse(json);
    const done = await this.#use(async (database) => {
      // A strict transaction is on the disk when it ends. Others may still be lost with the power.
      const { store, done } = database.transaction("texts", "readwrite", { durability: "strict" });
      const write = async () => {
        const found = await Promise.all(Object.keys(expected).map((key) => store.get(key)));
        if (Object.values(expected).some((text, index) => text !== (found[index] ?? null))) return false;
        await Promise.all(Object.entries(written).map(([key, text]) => (text === null ? store.delete(key) : store.put(text, key))));
        return true;
      };
      // The transaction's own error names the cause. Its requests then only say that they were given up.
      const [wrote, ended] = await Promise.allSettled([write().catch((error) => giveUp(store.transaction, error)), done]);
      if (wrote.status === "rejected") throw store.transaction.error ?? wrote.reason;
      if (ended.status === "rejected") throw ended.reason;
      return wrote.value;
    });
    this.#tell("");
    return done;
  }

  /**
   * Where the browser refuses storage from the start, it counts as empty. So rules and lessons still work.
   * @param {Use} use
   * @param {unknown} nothing
   */
  #read(use, nothing) {
    return this.#use(use).catch((error) => (this.#hasWorked ? Promise.reject(error) : nothing));
  }

  /** @param {Use} use */
  async #use(use) {
    try {
      const result = await withDatabase(this.#folder, use);
      this.#hasWorked = true;
      return result;
    } catch (error) {
      const name = error instanceof Error ? error.name : "";
      this.#tell(TROUBLES[name] ?? "refused");
      throw Object.assign(new Error(String(error)), { name });
    }
  }
}

/**
 * A request that throws at once leaves its transaction open, which would then store the earlier ones alone.
 * @param {{abort(): void}} transaction
 * @param {unknown} error
 * @returns {never}
 */
function giveUp(transaction, error) {
  try {
    transaction.abort();
  } catch {
    // It has ended already.
  }
  throw error;
}
