/** A piece that a player holds, with the parts that go along with it. */

import { svg } from "../dom.js";

/** @import { BoardMove, Point, Scene } from "../types.js" */
/** @import { Stage } from "./stage.js" */

const LIFTED_SCALE = 1.2;

export class Hand {
  #stage;
  #origin;
  /** @type {Scene} */
  #resting;
  /** Copies of the parts, which nothing else on the board can cover. */
  #copies;

  /**
   * @param {Stage} stage
   * @param {BoardMove} move any move of the piece
   * @param {Scene} scene
   */
  constructor(stage, { piece, along = [] }, scene) {
    const ids = [piece, ...along];
    this.#stage = stage;
    this.#origin = scene[piece];
    this.#resting = Object.fromEntries(ids.map((id) => [id, scene[id]]));
    this.#copies = svg("g", {}, ...ids.map((id) => svg("use", { href: `#${id}` })));
    stage.overlay.effects.append(this.#copies);
    stage.overlay.element.classList.add("dragging");
  }

  /** @param {Point} to */
  carry(to) {
    this.#stage.parts.set(this.#posed(to, LIFTED_SCALE));
  }

  /** @param {Point} at the field on which the piece stays until its move is acted out */
  putDown(at) {
    this.#letGo();
    this.#stage.parts.place(this.#posed(at, 1));
  }

  putBack() {
    this.#letGo();
    void this.#stage.parts.glide(this.#resting, 160);
  }

  #letGo() {
    this.#copies.remove();
    this.#stage.overlay.element.classList.remove("dragging");
  }

  /**
   * @param {Point} at
   * @param {number} scale of the piece
   * @returns {Scene}
   */
  #posed([x, y], scale) {
    const origin = this.#origin;
    const growth = scale / origin.scale;
    const moved = Object.entries(this.#resting).map(([id, pose]) => [
      id,
      { ...pose, x: x + (pose.x - origin.x) * growth, y: y + (pose.y - origin.y) * growth, scale: pose.scale * growth },
    ]);
    return Object.fromEntries(moved);
  }
}
