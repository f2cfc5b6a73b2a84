// Bundles scripts with esbuild: node bundle.mjs NODE_MODULES OUTPUT_FOLDER NAME=SCRIPT ...

import { createRequire } from "node:module";
import { join } from "node:path";

const [modules, outdir, ...entries] = process.argv.slice(2);
const esbuild = createRequire(import.meta.url)(join(modules, "esbuild"));

esbuild.buildSync({
  entryPoints: Object.fromEntries(entries.map((entry) => entry.split(/=(.*)/s).slice(0, 2))),
  outdir,
  nodePaths: [modules],
  bundle: true,
  minify: true,
  format: "esm",
  define: { "process.env.NODE_ENV": '"production"' },
});
