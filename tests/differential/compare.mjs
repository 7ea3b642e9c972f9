// Runs generated programs as they are written and as they are converted.
import { basename, dirname } from "node:path";
import { convert, run, temporaryFile } from "../harness/index.mjs";
import { generate } from "./programs.mjs";

const ROWS = 2;
export const FLAG_SETS = [[], ["-O"]];

/** A fragment shader that shxlate did not write, in the form of a conversion. */
export function asWritten(target, path, code) {
  const file = basename(path);
  const manifest = { entry_points: [{ name: "main", stage: "fragment", file }], resources: [] };
  return { target, folder: dirname(path), manifest, files: { [file]: code }, code };
}

/** The programs in one shader: converted to `target`, or as written if there is none. */
export async function shaderOf(language, seeds, target, flags) {
  const source = generate(language, seeds);
  const path = temporaryFile(language.file, source);
  return target ? convert(path, target, { flags }) : asWritten(language.original, path, source);
}

/** For each of a shader's `count` programs, its result in each row. */
export async function resultsOf(shader, count) {
  const picture = await run(shader, { size: [count, ROWS] });
  return Array.from({ length: count }, (_, x) => Array.from({ length: ROWS }, (_, y) => String(picture.pixel(x, y))));
}

/** Resolves to one line for each program whose result differs in some target, with or without -O. */
export async function mismatches(language, seeds, targets) {
  const expected = await resultsOf(await shaderOf(language, seeds), seeds.length);
  const found = await Promise.all(
    targets.flatMap((target) =>
      FLAG_SETS.map(async (flags) => {
        const results = await resultsOf(await shaderOf(language, seeds, target, flags), seeds.length);
        const differing = seeds.filter((_, x) => String(results[x]) !== String(expected[x]));
        return differing.map((seed) => `${language.name} ${seed} -> ${[target, ...flags].join(" ")}`);
      }),
    ),
  );
  return found.flat();
}
