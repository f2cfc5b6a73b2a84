/** The viewer's place, as the end of the page's address, so that a reload and the back button return to it. */

/** Safari throws after 100 changes of the address in 30 seconds. These two allow at most 80. */
const CHANGES_AT_ONCE = 20;
const MS_PER_CHANGE = 500;

export class Address {
  #allowed = CHANGES_AT_ONCE;
  /** @type {number | null} a place that is not in the address yet */
  #pending = null;

  get ply() {
    return Number(location.hash.slice(1)) || 0;
  }

  /** @param {number} ply it gets into the address at once or, after many changes, a little later */
  show(ply) {
    this.#pending = ply;
    if (this.#allowed > 0) this.flush();
  }

  /** Bring the address up to date, as before leaving the page. */
  flush() {
    if (this.#pending === null) return;
    history.replaceState(null, "", `#${this.#pending}`);
    this.#pending = null;
    this.#allowed -= 1;
    if (this.#allowed === CHANGES_AT_ONCE - 1) this.#recover();
  }

  #recover() {
    setTimeout(() => {
      this.#allowed += 1;
      if (this.#allowed < CHANGES_AT_ONCE) this.#recover();
      if (this.#allowed > 0) this.flush();
    }, MS_PER_CHANGE);
  }
}
