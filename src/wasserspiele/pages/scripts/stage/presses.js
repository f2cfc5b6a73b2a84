/** How the player last acted on the page, and whether a click is only the second half of a double click. */

/** The second half of a double click must not hit what has just appeared under it. */
const DOUBLE_CLICK_MS = 350;

export class Presses {
  /** Whether the last pointer to come down was a finger or a pen. */
  touching = false;
  /** Whether a key has been pressed since. */
  typing = false;
  /** When a click last made a choice. */
  #chosenAt = -Infinity;
  /** When a pointer came down the last two times. */
  #pressedAt = [0, 0];

  constructor() {
    addEventListener("pointerdown", (event) => {
      this.touching = event.pointerType !== "mouse";
      this.typing = false;
      this.#pressedAt = [this.#pressedAt[1], performance.now()];
    }, true);
    addEventListener("keydown", () => (this.typing = true), true);
  }

  /** Note that the last press has made a choice. */
  chose() {
    this.#chosenAt = this.typing ? -Infinity : performance.now();
  }

  /** @param {MouseEvent} event */
  isSecondClick(event) {
    // A mouse's double click is as slow as the system allows, also where a busy page hears of it late.
    if (event.detail === 2 && !this.touching) return this.#chosenAt >= this.#pressedAt[0];
    return event.detail > 1 && performance.now() - this.#chosenAt < DOUBLE_CLICK_MS;
  }
}
