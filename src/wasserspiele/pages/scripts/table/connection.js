/** Keeping up with a table. The socket brings the news; without one, the page asks again and again. */

import { host } from "../host.js";
import { ask, deliver, Failure, url } from "../http.js";

/** @import { Command, Frame, Gesture, News, Offer, Scene, Update } from "../types.js" */

/**
 * @typedef {object} Listener
 * @property {(update: Update) => void} updated with only the steps that are new
 * @property {(gesture: Gesture) => void} gestured
 * @property {(state: "online" | "offline" | "deleted") => void} connected
 */

/** The server is never silent for more than 1.6 seconds. */
const SILENCE_MS = 2600;
const DEAD_SOCKET_MS = 7000;
const RETRY_MS = 1000;
/** The wait for an update starts short, to get past a stalled connection, and doubles for a slow one. */
const SHORTEST_PATIENCE_MS = 2500;
const LONGEST_PATIENCE_MS = 20_000;

export class Connection {
  #listener;
  /** @type {import("../host.js").Socket | null} */
  #socket = null;
  #heard = performance.now();
  #socketHeard = 0;
  #tried = -Infinity;
  #requests = 0;
  #patience = SHORTEST_PATIENCE_MS;
  /** @type {string | null} The server's stamp. Null while there is no telling. */
  #wanted;
  #deleted = false;

  /**
   * @param {string} id
   * @param {Update} known
   * @param {Listener} listener
   */
  constructor(id, known, listener) {
    this.path = `/ui/tables/${id}`;
    this.known = known;
    this.#wanted = known.stamp;
    this.#listener = listener;
    setInterval(() => this.#check(), 200);
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    addEventListener("online", () => this.refresh());
    addEventListener("pageshow", (event) => event.persisted && this.refresh());
    this.#check();
  }

  /**
   * Send a command, and take in the update that answers it. Throws a `Failure`.
   * @param {Command} command
   */
  send(command) {
    return this.#take(async () => (await deliver(`${this.path}/commands`, command, `?since=${this.known.version}`)).json());
  }

  /** @param {object} message for the others at the table; lost if there is no socket */
  say(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Fetch the true state, whatever the page believes. */
  async refresh() {
    const polling = this.#socket?.readyState === WebSocket.OPEN ? "" : "&polling";
    try {
      await this.#take(() => ask(`${this.path}/update?since=${this.known.version}${polling}`, undefined, this.#patience));
      this.#patience = SHORTEST_PATIENCE_MS;
    } catch (error) {
      if (error instanceof Failure && error.code === "timeout") this.#patience = Math.min(2 * this.#patience, LONGEST_PATIENCE_MS);
    }
  }

  /** @param {() => Promise<Update>} fetchUpdate */
  async #take(fetchUpdate) {
    const wanted = this.#wanted;
    this.#requests++;
    try {
      this.#absorb(await fetchUpdate());
      if (this.#wanted === wanted) this.#wanted = this.known.stamp;
    } catch (error) {
      if (error instanceof Failure && error.code === "no_table") this.#end();
      this.#wanted = null;
      throw error;
    } finally {
      this.#requests--;
    }
    this.#catchUp();
  }

  /** @param {Update} update */
  #absorb(update) {
    this.#alive();
    const before = this.known;
    // Answers may overtake each other. But a database that was restored from a backup really is further back.
    if (update.revision < before.revision && update.acted) return;
    const steps = update.steps.filter((step) => !update.acted || step.version > before.version);
    this.known = filledIn({ ...update, steps }, before.frame.scene);
    this.#listener.updated(this.known);
  }

  #catchUp() {
    if (this.#wanted !== this.known.stamp && !this.#requests && !this.#deleted) void this.refresh();
  }

  #alive() {
    this.#heard = performance.now();
    if (!this.#deleted) this.#listener.connected("online");
  }

  #check() {
    const now = performance.now();
    if (this.#deleted) return;
    if (now - this.#heard > SILENCE_MS) this.#listener.connected("offline");
    if (now - this.#socketHeard > DEAD_SOCKET_MS) this.#drop();
    if (now - this.#tried < RETRY_MS) return;
    if (this.#socket?.readyState !== WebSocket.OPEN && this.#tried > 0) this.#wanted = null;
    this.#tried = now;
    if (!this.#socket) this.#connect();
    this.#catchUp();
  }

  #connect() {
    const socket = (this.#socket = host.listen(url(`${this.path}/live`)));
    this.#socketHeard = performance.now();
    socket.onmessage = ({ data }) => {
      /** @type {Partial<News>} A heartbeat is empty. */
      const { stamp, gestures = [], update, since = 0 } = JSON.parse(data);
      this.#socketHeard = performance.now();
      this.#alive();
      for (const gesture of gestures) this.#listener.gestured(gesture);
      if (!stamp) return;
      this.#wanted = stamp;
      if (update && since <= this.known.version) this.#absorb(update);
      this.#catchUp();
    };
    socket.onclose = ({ code }) => (code === 4404 ? this.#end() : this.#drop());
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #end() {
    this.#deleted = true;
    this.#drop();
    this.#listener.connected("deleted");
  }
}

/**
 * An update with whole scenes and pictures. The host sends only the poses that change, and each picture once.
 * @param {Update} update
 * @param {Scene} scene before its first step
 * @returns {Update}
 */
function filledIn(update, scene) {
  /** @param {Frame} frame */
  const whole = (frame) => ({ ...frame, scene: (scene = { ...scene, ...frame.scene }) });
  const steps = update.steps.map((step) => (step.frame ? { ...step, frame: whole(step.frame) } : step));
  return { ...update, steps, frame: whole(update.frame), offer: update.offer && withPictures(update.offer) };
}

/** @param {Offer} offer in which a picture that comes again is only its number */
function withPictures(offer) {
  /** @type {string[]} */
  const pictures = [];
  /** @param {string} sent */
  const picture = (sent) => {
    if (!sent.startsWith("<")) return pictures[Number(sent)];
    pictures.push(sent);
    return sent;
  };
  const choices = offer.choices.map((choice) => ({
    ...choice,
    move: choice.move && { ...choice.move, picture: picture(choice.move.picture) },
    picture: choice.picture && picture(choice.picture),
  }));
  return { ...offer, choices };
}
