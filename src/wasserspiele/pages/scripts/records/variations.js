/** The positions that are tried out, as a tree that grows from each place in the record. */

/** @import { Offer, Outlook, Step } from "../types.js" */

export class Position {
  /** @type {Map<string, Position>} by the action that leads there */
  children = new Map();
  /** @type {Position | null} The child that was visited last. */
  next = null;
  /** @type {Offer | null | undefined} null at the end of the game, and undefined until the host has told */
  offer;
  /** @type {Outlook | null} */
  outlook = null;
  /** Whether the coach has nothing to add to the outlook. */
  rated = false;

  /**
   * @param {number} ply the place in the record at which its line leaves the game
   * @param {{parent: Position, action: string, step: Step} | null} [origin] null for the game's own position
   */
  constructor(ply, origin = null) {
    this.ply = ply;
    this.origin = origin;
  }

  /** @returns {Position[]} from the game's own position up to this one */
  get path() {
    return [...(this.origin?.parent.path ?? []), this];
  }

  /** @returns {Position[]} the path, and on from here as it was visited last */
  get line() {
    return this.next?.line ?? this.path;
  }

  get moves() {
    return this.path.flatMap(({ origin }) => origin ?? []);
  }

  /**
   * @param {string} action
   * @param {Step} step
   */
  child(action, step) {
    const child = this.children.get(action) ?? new Position(this.ply, { parent: this, action, step });
    this.children.set(action, child);
    return child;
  }
}
