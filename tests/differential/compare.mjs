// Runs generated programs as they are written and as they are converted.
import { basename, dirname } from "node:path";
import { convert, run, temporaryFile } from "../harness/index.mjs";
import { generate } from "./programs.mjs";

const ROWS = 2;

/** The source itself, in the form of a conversion. */
function asWritten(language, path, source) {
  const file = basename(path);
  const manifest = { entry_points: [{ name: "main", stage: "fragment", file }], resources: [] };
  return { target: language.original, folder: dirname(path), manifest, files: { [file]: source } };
}

/** Resolves to one line for each program whose result differs in some target, with or without -O. */
export async function mismatches(language, seeds, targets, flagSets = [[], ["-O"]]) {
  const source = generate(language, seeds);
  const path = temporaryFile(language.file, source);
  const inputs = { size: [seeds.length, ROWS] };
  const expected = await run(asWritten(language, path, source), inputs);
  const column = (picture, x) => String(Array.from({ length: ROWS }, (_, y) => picture.pixel(x, y)));
  const found = await Promise.all(
    targets.flatMap((target) =>
      flagSets.map(async (flags) => {
        const result = await run(await convert(path, target, { flags }), inputs);
        const differing = seeds.filter((_, x) => column(result, x) !== column(expected, x));
        return differing.map((seed) => `${language.name} ${seed} -> ${[target, ...flags].join(" ")}`);
      }),
    ),
  );
  return found.flat();
}
