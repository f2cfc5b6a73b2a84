/** The way to whatever answers this page: a server, or the app's Python in this browser. */

/**
 * @typedef {Pick<WebSocket, "readyState" | "send" | "close" | "onmessage" | "onclose">} Socket
 * @typedef {object} Host
 * @property {(address: string, request: RequestInit) => Promise<Response>} fetch
 * @property {(address: string) => Socket} listen
 * @property {(address: string) => void} go shows another page
 * @property {() => void} reload
 * @property {typeof globalThis} window the outermost one of ours. Once a tap has let it speak, it may for as long as it lasts.
 */

/** @type {Host} */
const server = {
  fetch: (address, request) => fetch(address, request),
  listen: (address) => new WebSocket(new URL(address, location.href).href.replace(/^http/, "ws")),
  go: (address) => location.assign(address),
  reload: () => location.reload(),
  window: globalThis,
};

/** The app sets `appHost` before any script of a page runs. */
export const host = /** @type {{appHost?: Host}} */ (globalThis).appHost ?? server;
