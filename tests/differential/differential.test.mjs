// Generated programs give the same result as written and as converted, with and without -O.
import assert from "node:assert/strict";
import { convert, settings, temporaryFile, test } from "../harness/index.mjs";
import { compare } from "./compare.mjs";
import { GLSL, HLSL } from "./languages.mjs";
import { generate } from "./programs.mjs";
import { interpretedResult, resultsOf, shaderOf } from "./shaders.mjs";

const BATCH = 10;
// The slow compilers get fewer batches.
const BATCHES = [
  [GLSL, 14, ["wgsl"]],
  [GLSL, 3, ["glsl", "essl300"]],
  [GLSL, 1, ["hlsl", "msl"]],
  [HLSL, 3, ["wgsl", "glsl"]],
  [HLSL, 1, ["essl300", "hlsl", "msl"]],
];

/** All but the originals that their own compiler is shown to get wrong. */
async function mismatches(language, seeds, targets) {
  return (await compare(language, seeds, targets)).flat().filter(({ isOriginal, isOpen }) => isOpen || !isOriginal);
}

let next = 100_000;
for (const [language, count, targets] of BATCHES)
  for (let batch = 0; batch < count; batch++) {
    const seeds = Array.from({ length: BATCH }, () => next++);
    test(`${language.name} programs ${seeds[0]} to ${seeds.at(-1)} in ${targets.join(", ")}`, async () => {
      if (!settings.convertOnly) return assert.deepEqual(await mismatches(language, seeds, targets), []);
      const path = temporaryFile(language.file, generate(language, seeds));
      for (const target of targets) assert.match((await convert(path, target, { flags: ["-O"] })).code, /run_\d+/);
    });
  }

for (const language of settings.convertOnly ? [] : [GLSL, HLSL])
  test(`the interpreter agrees with the compiler of ${language.name}`, async () => {
    const seeds = Array.from({ length: BATCH }, (_, i) => i);
    const shader = await shaderOf(language, seeds);
    assert.deepEqual(seeds.map((seed) => interpretedResult(shader, language, seed)), await resultsOf(shader, BATCH));
  });
