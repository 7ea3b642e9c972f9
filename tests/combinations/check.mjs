// Converts a generated shader, and hands the output to the reference tools.
// To look at more than the tests do: node tests/combinations/check.mjs [-p PROGRAM] [-t TARGETS] sound|varyings|wild LANGUAGE FIRST_SEED [COUNT]
import assert from "node:assert/strict";
import { assertClose, convert, run, temporaryFile, validate } from "../harness/index.mjs";
import { readCommandLine, settings } from "../harness/settings.mjs";
import { stopWorkers } from "../harness/worker.mjs";
import { LANGUAGES } from "./languages.mjs";
import { soundShader } from "./sound.mjs";
import { varyingShaders } from "./varyings.mjs";
import { wildShader } from "./wild.mjs";

const converted = ({ file, source, stage }, seed, target) =>
  convert(temporaryFile(file, source), target, { flags: [...(file.endsWith(".hlsl") ? ["-S", stage] : []), ...(seed % 3 ? [] : ["-O"])] });

export async function checkSound(language, seed, target) {
  const shader = soundShader(language, seed);
  const output = await converted(shader, seed, target);
  if (settings.convertOnly) return true;
  await validate(output);
  assert.equal((await run(output, { set: shader.set })).read("result")[0], shader.sum, `the sum of seed ${seed} in ${target}`);
  return true;
}

export async function checkVaryings(language, seed, target) {
  const { files, sum } = varyingShaders(language, seed);
  const output = await convert(Object.entries(files).map(([name, source]) => temporaryFile(name, source)), target, { flags: seed % 3 ? [] : ["-O"] });
  if (settings.convertOnly) return true;
  await validate(output);
  assertClose((await run(output)).pixel(1, 1).slice(0, 1), [sum], `the sum of seed ${seed} in ${target}`, 0.05);
  return true;
}

/** Resolves to whether the shader was accepted, and rejects if its output is invalid. */
export async function checkWild(language, seed, target) {
  let output;
  try {
    output = await converted(wildShader(language, seed), seed, target);
    if (!settings.convertOnly) await validate(output);
    return true;
  } catch (error) {
    if (/Required limit|Unsupported feature|`subgroups` enable/.test(error.message)) return true; // which the tools lack
    if (!output && /^shxlate exited with 1/.test(error.message) && !/internal error/.test(error.message)) return false;
    throw new Error(`seed ${seed} in ${target}: ${error.message}`, { cause: error });
  }
}

if (process.argv[1] === import.meta.filename) {
  const [kind, name, first, count] = readCommandLine();
  const [make, check] = { sound: [soundShader, checkSound], varyings: [varyingShaders, checkVaryings], wild: [wildShader, checkWild] }[kind];
  const tally = { accepted: 0, refused: 0, failed: 0 };
  for (let seed = +first; seed < +first + +count; seed++)
    for (const target of settings.targets ?? ["wgsl", "glsl"])
      tally[await check(LANGUAGES[name], seed, target).then((accepted) => (accepted ? "accepted" : "refused"), (error) => console.log(error.message) ?? "failed")]++;
  const { source, files } = make(LANGUAGES[name], +first);
  console.log(count ? tally : (source ?? Object.values(files).join("\n")));
  await stopWorkers();
  process.exit(tally.failed ? 1 : 0);
}
