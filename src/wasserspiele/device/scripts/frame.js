/** Runs in each new frame. It gives the page its host and its address, and then writes the page over this document. */

/** @import { Host, Socket } from "../../pages/scripts/host.js" */
/** @import { Shell } from "./types.js" */

const HEARTBEAT_MS = 1000;

/** @type {Shell} */
const shell = /** @type {any} */ (frameElement).shell;
const root = new URL(".", location.href).href;

/** @type {Host} */
const appHost = {
  // No answer is ever lost here, so a request waits for as long as Python takes to start.
  async fetch(address, { method = "GET", body }) {
    const answer = await shell.ask(address, method, await bytesOf(body));
    return new Response(answer.body, { status: answer.status, headers: answer.headers });
  },
  listen(address) {
    /** @param {string} data */
    const pass = (data) => socket.onmessage?.call(/** @type {WebSocket} */ (socket), new MessageEvent("message", { data }));
    const gone = () => socket.onclose?.call(/** @type {WebSocket} */ (socket), new CloseEvent("close", { code: 4404 }));
    const stop = shell.listen(address, (news) => (news ? pass(news) : gone()));
    const heart = setInterval(() => pass("{}"), HEARTBEAT_MS);
    /** @type {Socket} Nobody else is at the table to hear what a page says. */
    const socket = { readyState: WebSocket.OPEN, onmessage: null, onclose: null, send() {}, close };
    function close() {
      clearInterval(heart);
      stop();
    }
    return socket;
  },
  go: (address) => shell.go(new URL(address, location.href).href),
  reload: () => shell.reload(),
  window: parent.window,
};

/** @param {BodyInit | null | undefined} body */
const bytesOf = async (body) => new Uint8Array(await new Response(body).arrayBuffer());

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a[href]") : null;
  if (!link || event.defaultPrevented) return;
  const address = new URL(link.getAttribute("href") ?? "", location.href).href;
  const download = link.getAttribute("download") ?? undefined;
  if (!address.startsWith(root)) return download ?? link.setAttribute("target", link.getAttribute("target") ?? "_top");
  event.preventDefault();
  if (event.ctrlKey || event.metaKey || event.shiftKey) open(new URL(`..#/${address.slice(root.length)}`, root));
  else shell.go(address, { download });
}

/** @param {SubmitEvent} event */
async function sendForm(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.method === "dialog") return;
  event.preventDefault();
  const fields = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  if (form.method === "post") shell.go(form.action, { method: "POST", body: await bytesOf(fields) });
  else shell.go(Object.assign(new URL(form.action), { search: String(fields) }).href);
}

function showPage() {
  Object.assign(window, { appHost });
  // Opening the document takes away all listeners.
  document.open();
  const replaceState = history.replaceState.bind(history);
  replaceState(null, "", shell.address);
  history.replaceState = (...args) => {
    replaceState(...args);
    shell.moved();
  };
  addEventListener("click", followLink);
  addEventListener("submit", sendForm);
  addEventListener("hashchange", () => shell.moved());
  addEventListener("DOMContentLoaded", () => {
    new MutationObserver(() => shell.moved()).observe(document.head, { subtree: true, childList: true });
    // The browser does this by itself only for a document that it has loaded.
    document.getElementById(location.hash.slice(1))?.scrollIntoView();
    shell.loaded();
  });
  document.write(shell.html);
  document.close();
}

addEventListener("load", () => setTimeout(showPage));
