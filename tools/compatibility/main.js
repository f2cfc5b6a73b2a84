// Check that the scripts and styles use nothing that the `oldestBrowsers` in package.json lack.
// The argument is a folder with a tsconfig.json and a `src`. It is the project itself unless given.
//
// Where a page works well without a feature, say so in a comment that begins with "Some browsers lack", on that line
// or the one above. A script may also call the feature with `?.()`, and a style may stand inside `@supports`.

import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";

import { lacking } from "./browsers.js";
import { scriptFeatures, syntaxFaults } from "./scripts.js";
import { styleFeatures } from "./styles.js";

/** A browser that ignores one of these properties, options, events or queries still shows a page that works. */
const HARMLESS = new Set([
  "-webkit-tap-highlight-color",
  "cursor",
  "forced-colors",
  "overscroll-behavior",
  "overscroll-behavior-x",
  "overscroll-behavior-y",
  "preventScroll",
  "resize",
  "scrollbar-width",
  "text-wrap",
  "touchstart",
]);

const root = resolve(process.argv[2] ?? ".");
const files = readdirSync(join(root, "src"), { recursive: true }).map((file) => join(root, "src", file));
const ending = (suffix) => files.filter((file) => file.endsWith(suffix));

function isExcused({ file, line, name }) {
  if (HARMLESS.has(name.split(":")[0])) return true;
  const lines = readFileSync(file, "utf8").split("\n");
  return lines.slice(Math.max(line - 2, 0), line).some((text) => text.includes("Some browsers lack"));
}

const faults = ending(".js").flatMap(syntaxFaults);
for (const use of [...scriptFeatures(join(root, "tsconfig.json")), ...ending(".css").flatMap(styleFeatures)]) {
  const browsers = lacking(use.feature, use.prefixes);
  if (browsers.length && !isExcused(use)) faults.push({ ...use, text: `${use.name} fails in ${browsers.join(", ")}` });
}

for (const { file, line, text } of faults) console.log(`${relative(root, file)}:${line}: ${text}`);
if (faults.length) {
  console.log("The top of tools/compatibility/main.js says how to keep a feature that a page can do without.");
  process.exitCode = 1;
}
