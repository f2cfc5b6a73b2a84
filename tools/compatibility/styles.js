// What a stylesheet asks of a browser.

import { readFileSync } from "node:fs";

import { parse, walk } from "css-tree";

import { DATA } from "./browsers.js";

const { properties, selectors, types, "at-rules": atRules } = DATA.css;
/** The data lists many functions under the type that they make, such as `color-mix` under `color`. */
const FUNCTIONS = Object.assign({}, ...Object.values(types), types);
/** The data lists these units in groups. Any other is under its own name. */
const UNIT_GROUPS = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];

/** Each use of a browser's feature in a stylesheet. */
export function styleFeatures(file) {
  const uses = [];
  const sheet = parse(readFileSync(file, "utf8"), { positions: true, parseCustomProperty: true });
  walk(sheet, function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    const [name, feature, prefixes] = featureOf(node, this) ?? [];
    if (feature?.__compat) uses.push({ file, line: node.loc.start.line, name, feature, prefixes });
  });
  return uses;
}

/** The name and the feature of a node. A property also has the prefixes with which its rule repeats it. */
function featureOf(node, { rule, block, declaration }) {
  const { name, property, unit } = node;
  switch (node.type) {
    case "Atrule":
      return rule ? ["Nesting", selectors.nesting] : [`@${name}`, atRules[name]];
    case "Rule":
      return rule && ["Nesting", selectors.nesting];
    case "Raw":
      // The parser leaves a nested rule unread unless it begins with `&`.
      return node.value.includes("{") ? ["Nesting", selectors.nesting] : null;
    case "Feature":
      return [name, atRules.media[name]];
    case "FeatureRange":
      return ["A range in a query", atRules.media.range_syntax];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [`:${name}`, selectors[name]];
    case "Declaration": {
      const repeats = (prefix) => block?.children.some((other) => other.property === prefix + property);
      return [property, properties[property], ["-webkit-", "-moz-"].filter(repeats)];
    }
    case "Identifier":
      return [`${declaration?.property}: ${name}`, properties[declaration?.property]?.[name]];
    case "Function":
      return [`${name}()`, FUNCTIONS[name]];
    case "Dimension":
      return [`The unit ${unit}`, types.length[UNIT_GROUPS.find(([start]) => start.test(unit))?.[1] ?? unit]];
  }
}
