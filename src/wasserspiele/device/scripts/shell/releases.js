/** Keeping the app for offline use, and taking a new release between games. */

import { say } from "./notices.js";

const LOOK_EVERY_MS = 60 * 60_000;
const RETRY_MS = 15_000;
/** A page that has just arrived still fetches its font and pictures. Chromium puts off a change that meets a fetch. */
const SETTLE_MS = 1000;
const LOCK = `wasserspiele in use ${new URL(".", location.href)}`;

export class Releases {
  /** @type {ServiceWorkerRegistration | undefined} */
  #registration;
  #isFree;
  /** @type {(() => void) | null} */
  #unlock = null;
  #retry = 0;
  /** Whether all files were found in the cache. Reading them takes a while, so that is done once. */
  #isWhole = false;

  /** @param {() => boolean} isFree whether this tab could be loaded again without disturbing anybody */
  constructor(isFree) {
    this.#isFree = isFree;
    const service = navigator.serviceWorker;
    if (!service) return;
    let controlled = Boolean(service.controller);
    service.addEventListener("controllerchange", () => {
      // The files of this tab's release are gone now. All other tabs come here too.
      if (controlled) location.reload();
      controlled = true;
    });
    addEventListener("online", () => void this.look());
    setInterval(() => void this.look(), LOOK_EVERY_MS);
  }

  /** Fetch what offline use lacks, and any new release. */
  async look() {
    clearTimeout(this.#retry);
    let isRefused = false;
    try {
      this.#registration = await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
    } catch (error) {
      // Any other error comes from the network.
      isRefused = !navigator.serviceWorker || (error instanceof DOMException && error.name === "SecurityError");
      this.#registration ??= await navigator.serviceWorker?.getRegistration().catch(() => undefined);
    }
    const registration = this.#registration;
    say("online-only", isRefused && !registration);
    if (isRefused && !registration) return;
    say("keeping", !registration?.active);
    if (registration?.active) await this.#check(registration.active);
    if (!registration?.installing) await registration?.update().catch(() => {});
    const installed = await settled(registration?.installing ?? null);
    if (registration?.active && installed === "activated") await this.#check(registration.active);
    if (!this.#isWhole || installed === "redundant") this.#retry = setTimeout(() => void this.look(), RETRY_MS);
    await this.takeNew();
  }

  /** Tell the other tabs whether this one is in use. */
  tellUse() {
    if (this.#isFree()) {
      this.#unlock?.();
      this.#unlock = null;
    } else if (!this.#unlock) {
      const held = new Promise((resolve) => (this.#unlock = () => resolve(null)));
      navigator.locks?.request(LOCK, { mode: "shared" }, () => held).catch(() => {});
    }
  }

  /** Take a release that waits, if no tab is in use. */
  async takeNew() {
    this.tellUse();
    if (!this.#registration?.waiting) return;
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    const take = (/** @type {Lock | null} */ lock) => lock && this.#isFree() && this.takeNewNow();
    await navigator.locks?.request(LOCK, { ifAvailable: true }, take).catch(() => {});
  }

  /** For a release that cannot start any more. */
  takeNewNow() {
    this.#registration?.waiting?.postMessage("take over");
  }

  /** @param {ServiceWorker} worker */
  async #check(worker) {
    if (this.#isWhole) return;
    const { port1, port2 } = new MessageChannel();
    worker.postMessage("mend", [port2]);
    this.#isWhole = await new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
    say("keeping", !this.#isWhole);
    say("offline-ready", this.#isWhole);
  }
}

/**
 * The state in which an installing worker comes to rest: it has failed, it waits for its turn, or it is in charge.
 * @param {ServiceWorker | null} worker
 */
async function settled(worker) {
  const isFirst = !navigator.serviceWorker.controller;
  const atRest = () => ["redundant", "activated", ...(isFirst ? [] : ["installed"])].includes(worker?.state ?? "");
  while (worker && !atRest()) await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  return worker?.state;
}
