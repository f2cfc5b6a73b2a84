/** Typst as WebAssembly, in the form that `device/typesetter.py` calls. */

/** @import { Release } from "../types.js" */

const MAIN = "/main.typ";
/** Typst's number for errors as lines of text. */
const AS_LINES = 2;

/**
 * @param {Release} release
 * @param {Blob} file the compiler and then each font, as long as the release says
 */
export async function startTypesetter({ runtime, typesetter }, file) {
  let end = 0;
  const slices = typesetter.parts.map((length) => file.slice(end, (end += length)));
  const [compiled, ...fonts] = await Promise.all(slices.map(async (each) => new Uint8Array(await each.arrayBuffer())));
  const typst = await import(`${runtime}/typst.mjs`);
  await typst.default({ module_or_path: compiled });
  const builder = new typst.TypstCompilerBuilder();
  builder.set_dummy_access_model();
  for (const font of fonts) await builder.add_raw_font(font);
  const compiler = await builder.build();
  return {
    /** @type {number[]} From code point 0 on: how many have no letter in the font, how many have one, and so on. */
    coverage: typst.get_font_info(fonts[0]).info[0].coverage,

    /**
     * @param {string} source
     * @param {string} inputs JSON of pairs, each a key and a text
     * @returns {Uint8Array}
     */
    pdf(source, inputs) {
      compiler.add_source(MAIN, source);
      const { result, diagnostics } = compiler.compile(MAIN, JSON.parse(inputs), "pdf", AS_LINES);
      if (!result) throw new Error(diagnostics.join("\n"));
      return result;
    },
  };
}
