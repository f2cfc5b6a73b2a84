/** Fetching the typesetter's file for the first PDF, and keeping it. It is as large as all the rest of the app. */

import { say, showProgress } from "./notices.js";

/** @import { Release } from "../types.js" */

/**
 * The file, unpacked. Throws an error named `NoTypesetter` if it is not kept and cannot be fetched.
 * @param {Release} release
 */
export async function typesetterFile({ folder, typesetter }) {
  const address = new URL(typesetter.name, folder).href;
  // Without a cache, or without room in it, the file is fetched again after the next start.
  const cache = await globalThis.caches?.open(`wasserspiele typesetter ${new URL(".", folder).pathname}`).catch(() => null);
  const kept = await cache?.match(address).then((found) => found?.blob().then(unpack)).catch(() => null);
  if (kept) return kept;
  try {
    const packed = await download(address, typesetter.bytes);
    const unpacked = await unpack(packed);
    for (const outdated of (await cache?.keys()) ?? []) await cache?.delete(outdated);
    await cache?.put(address, new Response(packed)).catch(() => {});
    return unpacked;
  } catch (error) {
    throw Object.assign(new Error(String(error)), { name: "NoTypesetter" });
  }
}

/**
 * Fails for a damaged file, since the format has a checksum.
 * @param {Blob} packed
 */
function unpack(packed) {
  // Some browsers lack this, but none that runs Pyodide.
  return new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

/** A connection that brings nothing for so long is given up. */
const STALLED_MS = 30_000;

/**
 * @param {string} address
 * @param {number} bytes
 */
async function download(address, bytes) {
  const stopper = new AbortController();
  let timer = setTimeout(() => stopper.abort(), STALLED_MS);
  let fetched = 0;
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, stream) {
      clearTimeout(timer);
      timer = setTimeout(() => stopper.abort(), STALLED_MS);
      showProgress((fetched += chunk.length) / bytes);
      stream.enqueue(chunk);
    },
  });
  showProgress(0);
  say("fetching-typesetter");
  try {
    const response = await fetch(address, { cache: "no-store", signal: stopper.signal });
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    return await new Response(response.body?.pipeThrough(counter)).blob();
  } finally {
    clearTimeout(timer);
    say("fetching-typesetter", false);
  }
}
