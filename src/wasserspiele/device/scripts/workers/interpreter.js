/** Starting Python, with our files in its folder `/app`. */

import { unzipSync } from "fflate";

/** @import { PyodideAPI } from "pyodide" */
/** @import { Release } from "../types.js" */

const ENVIRONMENT = { PYTHONDONTWRITEBYTECODE: "1", PYDANTIC_DISABLE_PLUGINS: "1" };
const IMPORTED_FILES = `
import sys
"\\n".join(getattr(module, "__file__", None) or "" for module in list(sys.modules.values()))`;

/**
 * @param {Release} release
 * @param {string[]} archives the addresses of the zip files to unpack, each compressed as a whole
 * @param {(share: number) => void} progress how much has been fetched, from 0 to 1
 * @returns {Promise<PyodideAPI>}
 */
export async function startPython(release, archives, progress) {
  const indexURL = `${release.runtime}/`;
  const stdLibURL = `${indexURL}stdlib.bin`;
  const arrived = startDownloads([`${indexURL}pyodide.asm.wasm`, stdLibURL, ...archives], release.sizes, progress);
  // Pyodide only logs a failed download or compilation, and then waits for ever.
  const compiled = compilation();
  const unpacked = Promise.all(archives.map(async (each) => unzipSync(new Uint8Array(await (await fetch(each)).arrayBuffer()))));
  const started = import(`${indexURL}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL, stdLibURL, env: ENVIRONMENT }));
  /** @type {[PyodideAPI, Record<string, Uint8Array>[], unknown, unknown]} */
  const [python, contents] = await Promise.all([started, unpacked, arrived, compiled]);
  const folders = new Set();
  for (const [name, content] of contents.flatMap(Object.entries)) {
    const path = `/app/${name}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (!folders.has(folder)) python.FS.mkdirTree(folder);
    folders.add(folder);
    python.FS.writeFile(path, content, { canOwn: true });
  }
  python.pyimport("sys").path.insert(0, "/app");
  return python;
}

/**
 * Our files are held in memory. Those of the modules that have been imported are never read again.
 * @param {PyodideAPI} python
 */
export function dropImportedFiles(python) {
  for (const path of python.runPython(IMPORTED_FILES).split("\n")) {
    if (path.startsWith("/app/") && python.FS.analyzePath(path).exists) python.FS.unlink(path);
  }
}

/** Ends as the next compilation of WebAssembly does. */
function compilation() {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((resolve) => {
    WebAssembly.instantiateStreaming = (source, imports) => {
      const instance = instantiateStreaming(source, imports);
      WebAssembly.instantiateStreaming = instantiateStreaming;
      resolve(instance);
      return instance;
    };
  });
}

/**
 * Fetch the large files side by side, and count their bytes. The next `fetch` of each gets the response that is under way.
 * That is the only way to see how far Pyodide's own downloads have come. The result ends when all have, or one has failed.
 * @param {string[]} addresses
 * @param {Record<string, number>} sizes
 * @param {(share: number) => void} progress
 */
function startDownloads(addresses, sizes, progress) {
  /** @param {string} address */
  const sizeOf = (address) => sizes[address.slice(address.lastIndexOf("/") + 1)];
  const total = addresses.reduce((sum, each) => sum + sizeOf(each), 0);
  const plainFetch = fetch;
  let fetched = 0;
  let told = 0;

  /** @param {string} address */
  async function download(address) {
    const response = await plainFetch(address);
    if (!response.ok || !response.body) throw new Error(`${address}: ${response.status}`);
    let missing = sizeOf(address);
    /** @type {TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>} */
    const counter = new TransformStream({
      transform(chunk, stream) {
        fetched += chunk.length;
        missing -= chunk.length;
        const percent = Math.floor((100 * fetched) / total);
        if (percent > told) progress((told = percent) / 100);
        stream.enqueue(chunk);
      },
      async flush() {
        if (!missing) return;
        // The next attempt must not find this file in the browser's cache.
        await (await plainFetch(address, { cache: "reload" })).arrayBuffer();
        throw new Error(`${address} is damaged.`);
      },
    });
    // Some browsers lack this, but none that runs Pyodide.
    const body = address.endsWith(".bin") ? counter.readable.pipeThrough(new DecompressionStream("gzip")) : counter.readable;
    // Not every file host knows the type of WebAssembly, without which it is not compiled as it arrives.
    const passed = new Response(body, { headers: { "Content-Type": "application/wasm" } });
    return { passed, ended: response.body.pipeTo(counter.writable) };
  }

  const downloads = new Map(addresses.map((each) => [each, download(each)]));
  globalThis.fetch = async (address, options) => {
    const underWay = downloads.get(String(address));
    downloads.delete(String(address));
    return underWay ? (await underWay).passed : plainFetch(address, options);
  };
  return Promise.all([...downloads.values()].map(async (each) => (await each).ended));
}
