/** Requests to our host, under its root path. */

import { host } from "./host.js";
import { t } from "./words.js";

/** @import { Destination } from "./types.js" */

/** How long each attempt to deliver a command waits for its answer. A new attempt gets past a stalled connection. */
const ATTEMPTS_MS = [2500, 2500, 5000, 10_000, 30_000];
const BETWEEN_ATTEMPTS_MS = 700;

/** @param {string} path from the host's root, with a leading slash */
export const url = (path) => document.documentElement.dataset.root + path;

/** @param {string} path of the page to show next */
export const go = (path) => host.go(url(path));

/** A request that failed. Its message is for the viewer. The status is 0 if no answer came. */
export class Failure extends Error {
  /**
   * @param {string} message
   * @param {number} status
   * @param {string} code
   */
  constructor(message, status, code) {
    super(message);
    this.status = status;
    this.code = code;
  }

  /** Whether the request may have been carried out all the same. */
  get unanswered() {
    return this.code === "unreachable" || this.code === "timeout";
  }
}

/**
 * GET without a body, else POST: a Blob as it is, anything else as JSON. Throws a `Failure`.
 * @param {string} path
 * @param {unknown} [body]
 * @param {number} [patienceMs] how long to wait for the whole answer, if not for ever
 * @returns {Promise<Response>} with all of its body there
 */
export async function request(path, body, patienceMs) {
  const raw = body instanceof Blob;
  const headers = { "Content-Type": raw ? "application/octet-stream" : "application/json" };
  const posting = body === undefined ? {} : { method: "POST", headers, body: raw ? body : JSON.stringify(body) };
  const stopper = new AbortController();
  const timer = patienceMs ? setTimeout(() => stopper.abort(), patienceMs) : undefined;
  let response;
  try {
    response = await host.fetch(url(path), { ...posting, signal: stopper.signal });
    // A connection can also break in the middle of an answer.
    await response.clone().arrayBuffer();
  } catch {
    if (stopper.signal.aborted) throw new Failure(t("The server took too long to answer. Please try again."), 0, "timeout");
    throw unreachable(0);
  } finally {
    clearTimeout(timer);
  }
  if (response.ok) return response;
  throw await failureIn(response);
}

/**
 * Like `request`, for an answer in JSON.
 * @param {string} path
 * @param {unknown} [body]
 * @param {number} [patienceMs]
 * @returns {Promise<any>}
 */
export async function ask(path, body, patienceMs) {
  return (await request(path, body, patienceMs)).json();
}

/** @type {Map<string, {id: string, answer: Promise<Response> | null}>} Commands whose answer has not come yet. */
const unanswered = new Map();

/**
 * Send something that changes a table. It carries an id, so the host does it once however often it arrives.
 * It is sent again while no answer comes. An equal command joins it, or takes up its id after it has failed.
 * @param {string} path
 * @param {object} command
 * @param {string} [query] added to the path, without making it another command
 */
export async function deliver(path, command, query = "") {
  const key = JSON.stringify([path, command]);
  const sending = unanswered.get(key) ?? { id: randomId(), answer: null };
  unanswered.set(key, sending);
  sending.answer ??= attempts(path + query, { ...command, id: sending.id });
  try {
    const response = await sending.answer;
    unanswered.delete(key);
    return response.clone();
  } catch (error) {
    sending.answer = null;
    if (!(error instanceof Failure && error.unanswered)) unanswered.delete(key);
    throw error;
  }
}

let leaving = false;

/**
 * Deliver a command whose answer is another page, and go there. Until then, further calls do nothing.
 * @param {string} path
 * @param {object} command
 * @param {HTMLElement} button shown as busy meanwhile
 */
export async function deliverAndGo(path, command, button) {
  if (leaving) return;
  const stay = () => {
    leaving = false;
    button.removeAttribute("aria-disabled");
  };
  leaving = true;
  button.setAttribute("aria-disabled", "true");
  try {
    /** @type {Destination} */
    const destination = await (await deliver(path, command)).json();
    // The browser may keep this page as it is, and show it again after "back".
    addEventListener("pageshow", stay, { once: true });
    go(destination.path);
  } catch (error) {
    stay();
    throw error;
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @param {string} path
 * @param {object} body
 */
async function attempts(path, body) {
  for (const patienceMs of ATTEMPTS_MS.slice(0, -1)) {
    try {
      return await request(path, body, patienceMs);
    } catch (error) {
      if (!(error instanceof Failure && error.unanswered)) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, BETWEEN_ATTEMPTS_MS));
  }
  return request(path, body, ATTEMPTS_MS[ATTEMPTS_MS.length - 1]);
}

/** @param {Response} response */
async function failureIn(response) {
  const { status } = response;
  const told = await response.json().catch(() => null);
  if (told?.message) return new Failure(told.message, status, told.error);
  // A proxy answers so for a server that is down or silent.
  if (status >= 502 && status <= 504) return unreachable(status);
  return new Failure(t("Something went wrong on the server (error {status}). Your game is safe.", { status }), status, "fault");
}

/** @param {number} status */
const unreachable = (status) => new Failure(t("The server cannot be reached. Please try again."), status, "unreachable");

/** Over plain http, browsers withhold `crypto.randomUUID`. */
function randomId() {
  return [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16).padStart(8, "0")).join("");
}
