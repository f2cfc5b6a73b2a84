/** The service worker. It keeps all files of one release, and hands out none that is damaged. */

import { cacheNames } from "workbox-core";
import { addPlugins, getCacheKeyForURL, precacheAndRoute } from "workbox-precaching";
import { registerRoute } from "workbox-routing";

/** @typedef {{url: string, revision: string | null, integrity: string}} File */

const service = /** @type {ServiceWorkerGlobalScope & {FILES: File[]}} */ (/** @type {unknown} */ (self));
const { scope } = service.registration;
/** The builder writes the list above this script. */
const files = new Map(service.FILES.map((file) => [new URL(file.url, scope).href, file]));

/**
 * @param {Response} response
 * @param {string} address
 */
async function isWhole(response, address) {
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  return `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}` === files.get(address.split("?")[0])?.integrity;
}

/**
 * Fetch a file past the browser's own cache, which may hold a wrong one, and keep it.
 * @param {string} address
 */
async function fetchAfresh(address) {
  const response = await fetch(address, { integrity: files.get(address)?.integrity, cache: "reload" });
  await (await caches.open(cacheNames.precache)).put(getCacheKeyForURL(address) ?? address, response.clone());
  return response;
}

addPlugins([
  {
    handlerDidError: ({ request }) => fetchAfresh(request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html")),
    // Workbox fetches a file that it misses, checks it, and keeps it again.
    cachedResponseWillBeUsed: async ({ request, cachedResponse }) =>
      cachedResponse && (await isWhole(cachedResponse, request.url).catch(() => false)) ? cachedResponse : null,
  },
]);
precacheAndRoute(service.FILES, { ignoreURLParametersMatching: [/.*/], cleanURLs: false });

// A link of a page that is opened in a new tab leads to an address that only the app's Python knows.
registerRoute(
  ({ request, url }) => request.mode === "navigate" && url.href.startsWith(`${scope}release-`),
  async ({ url }) => Response.redirect(`${scope}#${url.href.slice(scope.length).replace(/^[^/]*\/?/, "/")}`),
);

/** Fetch again what is missing from the cache, or damaged. Fails if that cannot be done. */
async function mend() {
  const cache = await caches.open(cacheNames.precache);
  for (const address of files.keys()) {
    const kept = await cache.match(getCacheKeyForURL(address) ?? address);
    if (!kept || !(await isWhole(kept, address).catch(() => false))) await fetchAfresh(address);
  }
}

service.addEventListener("activate", (event) => event.waitUntil(service.clients.claim()));
service.addEventListener("message", (event) => {
  const [reply] = event.ports;
  if (event.data === "take over") event.waitUntil(service.skipWaiting());
  if (event.data === "mend") event.waitUntil(mend().then(() => true, () => false).then((whole) => reply.postMessage(whole)));
});
