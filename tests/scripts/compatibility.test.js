import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { transformSync } from "esbuild";

/** Run the check on a project with these files. Each is given as a list of lines. */
function check(files) {
  const root = mkdtempSync(join(tmpdir(), "compatibility-"));
  const folder = join(root, "src", "wasserspiele");
  mkdirSync(folder, { recursive: true });
  copyFileSync("tsconfig.json", join(root, "tsconfig.json"));
  for (const [name, lines] of Object.entries(files)) writeFileSync(join(folder, name), lines.join("\n"));
  const done = spawnSync(process.execPath, ["tools/compatibility/main.js", root], { encoding: "utf8" });
  rmSync(root, { recursive: true });
  assert.equal(done.stderr, "");
  return done;
}

test("each line that is too new for the oldest browsers fails the check", () => {
  const files = {
    "calls.js": [
      "AbortSignal.timeout(1);",
      'document.createElement("canvas").getContext("2d")?.roundRect(0, 0, 1, 1);',
      "[2, 1].toSorted();",
      "Object.freeze([2, 1]).toReversed();",
      "new Uint8Array(2).with(0, 1);",
      "document.body.checkVisibility();",
      "document.body.inert = true;",
      "document.body.ariaBrailleLabel;",
      "document.body.focus({ focusVisible: true });",
      'document.addEventListener("scrollend", () => {});',
      "new OffscreenCanvas(1, 1);",
      "window.requestIdleCallback(() => {});",
      'new Intl.Segmenter("de");',
    ],
    "pattern.js": ["/(?<=a)b/.test(location.hash);"],
    "syntax.js": ["export class A { static { alert(1); } }"],
    "style.css": [
      "@container (min-width: 1px) { a { color: red; } }",
      "a { container-type: inline-size; }",
      "a { width: 1cqw; }",
      "a { color: color-mix(in srgb, red, blue); }",
      "a { --ink: light-dark(red, blue); }",
      "a { & b { color: red; } }",
      "a { .b { color: red; } }",
      "@media (width >= 1px) { a { color: red; } }",
      "a:popover-open { color: red; }",
      "a { grid-template-columns: subgrid; }",
      "a { user-select: none; }",
    ],
  };
  const { status, stdout } = check(files);
  assert.equal(status, 1);
  for (const [name, lines] of Object.entries(files)) {
    lines.forEach((line, index) => assert.ok(stdout.includes(`${name}:${index + 1}: `), line));
  }
  assert.match(stdout, /calls.js:1: timeout fails in Safari 15.4/);
});

test("old features, guarded ones and our own names pass", () => {
  const { status, stdout } = check({
    "calls.js": [
      "structuredClone([1].at(-1));",
      "({ toSorted() {} }).toSorted();",
      "navigator.vibrate?.(1);",
      "// Some browsers lack this, and lose nothing.",
      "document.body.inert = true;",
    ],
    "style.css": [
      "a:has(b) { height: 1dvh; -webkit-user-select: none; user-select: none; }",
      "@supports (width: 1cqw) { a { width: 1cqw; } }",
    ],
  });
  assert.deepEqual([status, stdout], [0, ""]);
});

test("the README names the oldest browsers that the check uses", () => {
  const { safari, chrome, firefox } = JSON.parse(readFileSync("package.json", "utf8")).oldestBrowsers;
  assert.ok(readFileSync("README.md", "utf8").includes(`Safari ${safari}, Chrome ${chrome} and Firefox ${firefox}`));
});

test("the script that warns of an old browser needs no syntax that such a browser lacks", () => {
  const source = readFileSync("src/wasserspiele/pages/scripts/old-browser.js", "utf8");
  assert.equal(transformSync(source, { target: "es5" }).code, transformSync(source).code);
});
