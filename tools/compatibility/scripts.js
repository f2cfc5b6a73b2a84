// What the scripts ask of a browser. Only types can tell which `roundRect` or `toSorted` is meant, so TypeScript helps.

import { readFileSync } from "node:fs";

import { transformSync } from "esbuild";
import { SyntaxKind } from "typescript/ast";
import { API } from "typescript/sync";

import { DATA, OLDEST } from "./browsers.js";

const { builtins } = DATA.javascript;
const TARGET = Object.entries(OLDEST).map(([browser, version]) => browser.replace("safari_", "") + version);

/** Syntax is too new if esbuild would rewrite it for the oldest browsers. */
export function syntaxFaults(file) {
  const source = readFileSync(file, "utf8");
  const old = transformSync(source, { target: TARGET, logOverride: { "unsupported-regexp": "warning" } });
  const faults = old.warnings.map(({ location, text }) => ({ file, line: location.line, text }));
  const kept = new Set(old.code.split("\n"));
  const lines = transformSync(source).code.split("\n");
  const rewritten = lines.find((line) => !kept.has(line));
  if (faults.length || !rewritten) return faults;
  return [{ file, line: 1, text: `The syntax at "${rewritten.trim()}" is too new` }];
}

/** Each use of a browser's feature in the scripts of a tsconfig.json. */
export function* scriptFeatures(config) {
  const api = new API();
  try {
    const [{ program, checker }] = api.createSnapshot({ openProjects: [config] }).getProjects();
    for (const file of program.getRootFileNames()) {
      const source = program.getSourceFile(file);
      const names = identifiers(source);
      for (const [index, symbol] of checker.getSymbolAtLocation(names).entries()) {
        if (!symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path))) continue;
        const line = source.getLineAndCharacterOfPosition(names[index].getStart()).line + 1;
        for (const [name, feature] of featuresAt(names[index], checker)) {
          if (feature?.__compat) yield { file, line, name, feature };
        }
      }
    }
  } finally {
    api.close();
  }
}

function identifiers(node, found = []) {
  if (node.kind === SyntaxKind.Identifier) found.push(node);
  node.forEachChild((child) => void identifiers(child, found));
  return found;
}

/** The feature that a built-in name stands for. If it is called, also the options and the event that it is given. */
function* featuresAt(node, checker) {
  const name = node.text;
  const isMember = node.parent.kind === SyntaxKind.PropertyAccessExpression && node.parent.name === node;
  const whole = isMember ? node.parent : node;
  const call = whole.parent.expression === whole && whole.parent.arguments ? whole.parent : null;
  if (call?.questionDotToken) return;

  const owners = isMember ? ownersOf(whole.expression, checker) : [DATA.api, builtins, DATA.api.Window];
  const find = (key) => owners.find((owner) => Object.hasOwn(owner, key))?.[key];
  const feature = (isMember && DATA.api[whole.expression.text]?.[`${name}_static`]) || find(name);
  yield [name, feature];

  for (const argument of call?.arguments ?? []) {
    if (name === "addEventListener") yield [argument.text, find(`${argument.text}_event`)];
    for (const option of argument.properties ?? []) {
      const key = option.name?.text;
      yield [key, (feature?.[name] ?? feature)?.[`options_${key}_parameter`]];
    }
  }
}

/** The entries of the data under which a member of this expression may be listed, the most specific first. */
function ownersOf(expression, checker) {
  const lineage = (type) => {
    if (type.isUnionType() || type.isIntersectionType()) return type.getTypes().flatMap(lineage);
    const apparent = checker.getApparentType(type);
    const declared = apparent.isTypeReference() ? apparent.getTarget() : apparent;
    return [declared.getSymbol()?.name, ...(declared.getBaseTypes() ?? []).flatMap(lineage)];
  };
  // The last name of the expression finds static members, such as `Object.hasOwn`.
  const names = [(expression.name ?? expression).text, ...lineage(checker.getTypeAtLocation(expression))];
  return names.filter(Boolean).flatMap((name) => {
    if (name === "Window") return [DATA.api.Window, DATA.api];
    const listed = name.replace(/^Readonly|Object$/, "") || name;
    const shared = /\d\w*Array$/.test(name) ? builtins.TypedArray : null;
    return [DATA.api[name], builtins[listed], builtins.Intl[name], shared].filter(Boolean);
  });
}
