/** Requests to our server, under its root path. */

import { t } from "./words.js";

/** @param {string} path from the server's root, with a leading slash */
export const url = (path) => document.documentElement.dataset.root + path;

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
}

/**
 * GET without a body, else POST: a Blob as it is, anything else as JSON. Throws a `Failure`.
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 */
export async function request(path, body, signal) {
  const raw = body instanceof Blob;
  const headers = { "Content-Type": raw ? "application/octet-stream" : "application/json" };
  const posting = body === undefined ? {} : { method: "POST", headers, body: raw ? body : JSON.stringify(body) };
  const response = await fetch(url(path), { ...posting, signal }).catch(() => null);
  if (response?.ok) return response;
  const error = await response?.json().catch(() => null);
  const message = error?.message ?? t("The server cannot be reached. Please try again.");
  throw new Failure(message, response?.status ?? 0, error?.error ?? "unreachable");
}

/**
 * Like `request`, for an answer in JSON.
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function ask(path, body, signal) {
  return (await request(path, body, signal)).json();
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
