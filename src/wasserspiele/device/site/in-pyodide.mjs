// Runs a Python script in Pyodide: node in-pyodide.mjs PYODIDE.mjs SCRIPT.py [PATH_INSIDE=FOLDER ...]

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, script, ...mounts] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(runtime).href);
// A fixed seed makes each build of the same files the same, byte for byte.
// Code that is compiled without the columns of its source is smaller.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" } });
for (const mount of mounts) {
  const split = mount.indexOf("=");
  pyodide.mountNodeFS(mount.slice(0, split), mount.slice(split + 1));
}
try {
  await pyodide.runPythonAsync(readFileSync(script, "utf8"));
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
