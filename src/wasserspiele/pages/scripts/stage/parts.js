/** The moving parts of the board and the gauges. If two motions overlap, the later one takes a part over. */

import { eased, mix, motion } from "./pace.js";

/** @import { Point, Pose, Scene, Travel } from "../types.js" */

const KEYS = /** @type {const} */ (["x", "y", "turn", "scale", "shown", "text"]);

/**
 * A pose on the way between two. A part that appears grows in its place, and one that leaves does so at the end.
 * @param {Pose} from
 * @param {Pose} to
 * @param {number} share
 * @returns {Pose}
 */
function between(from, to, share) {
  if (share === 1) return to;
  if (!from.shown) return { ...to, scale: to.scale * share };
  return {
    x: mix(from.x, to.x, share),
    y: mix(from.y, to.y, share),
    turn: mix(from.turn, to.turn, share),
    scale: mix(from.scale, to.scale, share),
    shown: true,
    text: share < 0.5 ? from.text : to.text,
  };
}

export class Parts {
  /** @type {Scene} Where each part is now. */
  #drawn = {};
  /** @type {Scene} Where each part will come to rest. */
  #goals = {};
  /** @type {Scene} The parts that a player has dragged to the end of their way. */
  #placed = {};

  /** @param {Scene} scene */
  set(scene) {
    this.#placed = {};
    for (const [id, pose] of Object.entries(scene)) this.#draw(id, (this.#goals[id] = pose));
  }

  /** @param {Scene} scene parts that stay like this until their travel, which they are then spared */
  place(scene) {
    this.set(scene);
    this.#placed = scene;
  }

  /**
   * Move parts smoothly into their poses. This takes no time if nothing changes.
   * @param {Scene} scene
   * @param {number} ms
   */
  async glide(scene, ms) {
    const moving = Object.entries(scene)
      .filter(([id, pose]) => !this.#placed[id] && KEYS.some((key) => pose[key] !== this.#goals[id]?.[key]))
      .map(([id, pose]) => ({ id, from: this.#drawn[id] ?? pose, to: (this.#goals[id] = { ...pose }) }));
    if (!moving.length) return;
    await motion(ms, (progress) => {
      for (const { id, from, to } of moving) {
        if (this.#goals[id] === to) this.#draw(id, between(from, to, eased(progress)));
      }
    });
  }

  /**
   * Lead parts along a route, keeping their places beside the first.
   * @param {Travel} travel
   * @param {Scene} ends where they come to rest, if not simply on the last point
   * @param {number} stepMs how long a step takes if the steps are counted
   * @param {(steps: number) => void} reached called at each field, with the number of steps so far
   */
  async travel({ parts, route, counted }, ends, stepMs, reached) {
    const placed = this.#placed[parts[0]];
    this.#placed = {};
    if (placed) return this.glide(Object.fromEntries(parts.filter((id) => ends[id]).map((id) => [id, ends[id]])), 120);
    const steps = route.length - 1;
    const lead = this.#drawn[parts[0]];
    if (!lead || steps < 1) return;
    const walkers = parts.filter((id) => this.#drawn[id]).map((id) => {
      const from = this.#drawn[id];
      const way = route.map(([x, y]) => /** @type {Point} */ ([x + from.x - lead.x, y + from.y - lead.y]));
      const to = (this.#goals[id] = { ...(ends[id] ?? { ...from, x: way[steps][0], y: way[steps][1] }) });
      way[0] = [from.x, from.y];
      way[steps] = [to.x, to.y];
      return { id, from, to, way };
    });
    let done = 0;
    await motion(counted ? steps * stepMs : 330 + steps * 90, (progress) => {
      const walked = (counted ? progress : eased(progress)) * steps;
      const index = Math.min(Math.floor(walked), steps - 1);
      const share = counted ? eased(walked - index) : walked - index;
      const hop = 1 + 0.16 * Math.sin(Math.PI * (counted ? share : progress));
      for (const { id, from, to, way } of walkers) {
        if (this.#goals[id] !== to) continue;
        const [x, y] = [0, 1].map((axis) => mix(way[index][axis], way[index + 1][axis], share));
        // A part grows on its first step and shrinks on its last, so that it travels at its larger size.
        const resized = to.scale > from.scale ? Math.min(index + share, 1) : Math.max(index + share - steps + 1, 0);
        const scale = mix(from.scale, to.scale, resized) * hop;
        this.#draw(id, progress === 1 ? to : { ...from, x, y, scale, shown: from.shown || to.shown });
      }
      while (done < Math.floor(walked + 0.15) && done < steps) reached(++done);
    });
  }

  /**
   * @param {string} id
   * @param {Pose} pose
   */
  #draw(id, pose) {
    const part = document.getElementById(id);
    const before = this.#drawn[id];
    this.#drawn[id] = pose;
    if (!part || (before && KEYS.every((key) => pose[key] === before[key]))) return;
    part.setAttribute("transform", `translate(${pose.x} ${pose.y}) rotate(${pose.turn}) scale(${pose.scale})`);
    if (pose.shown) part.removeAttribute("display");
    else part.setAttribute("display", "none");
    const label = pose.text === null ? null : part.querySelector("text");
    if (label && label.textContent !== pose.text) label.textContent = pose.text;
  }
}
