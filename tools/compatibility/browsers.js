// The oldest browsers that the pages must work in, and what MDN's compatibility data says of them.

import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

export const DATA = require("@mdn/browser-compat-data");
export const OLDEST = require("../../package.json").oldestBrowsers;

/** The oldest browsers that lack a feature of `DATA`. A form with a vendor's prefix counts if it is in `prefixes`. */
export function lacking(feature, prefixes = []) {
  const has = (version, { version_added: added, version_removed: removed, flags, prefix, alternative_name: alias }) =>
    reached(version, added) &&
    !reached(version, removed) &&
    !flags &&
    !alias &&
    (!prefix || prefixes.includes(prefix));
  return Object.entries(OLDEST)
    .filter(([browser, version]) => ![feature.__compat.support[browser]].flat().some((each) => has(version, each)))
    .map(([browser, version]) => `${DATA.browsers[browser].name} ${version}`);
}

/** The data writes a version as "15.4" or "≤15.4". Anything else, such as `false` or "preview", is never reached. */
function reached(version, since) {
  const number = /^≤?([\d.]+)$/.exec(since)?.[1];
  return Boolean(number) && version.localeCompare(number, "en", { numeric: true }) >= 0;
}
