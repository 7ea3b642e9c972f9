// Runs generated programs as they are written and as they are converted, and finds whose fault each difference is.
import { interpretedResult, resultsOf, shaderOf } from "./shaders.mjs";
import { witnessOf } from "./witnesses.mjs";

// Starting clang costs the most, while FXC slows down on a long shader.
const batchFor = (target) => ({ msl: 100, hlsl: 5 })[target] ?? 10;

/** For each program its `rows`, or its `error`. A batch that a tool refuses is halved until that program stands alone. */
async function outcomesOf(language, seeds, version) {
  const most = batchFor(version.target ?? language.original);
  if (seeds.length <= most) {
    const outcome = { language, version, batch: seeds };
    try {
      outcome.shader = await shaderOf(language, seeds, version.target, version.flags);
      return (await resultsOf(outcome.shader, seeds.length)).map((rows) => ({ ...outcome, rows }));
    } catch (error) {
      if (seeds.length === 1) return [{ ...outcome, error: error.message.split("\n").slice(0, 2).join(" ") }];
    }
  }
  const cut = seeds.length > most ? most : seeds.length >> 1;
  return [...(await outcomesOf(language, seeds.slice(0, cut), version)), ...(await outcomesOf(language, seeds.slice(cut), version))];
}

/**
 * Where versions disagree, the interpreter says what the original means. A version that gives something else is its
 * compiler's fault only if the same text gives the right result in another way.
 */
async function faultsOf(seed, outcomes) {
  const [original] = outcomes;
  if (outcomes.every(({ rows }) => rows && String(rows) === String(original.rows))) return [];
  const expected = interpretedResult(original.shader, original.language, seed);
  const faults = [];
  for (const outcome of outcomes.filter(({ rows }) => String(rows) !== String(expected))) {
    const { version, error } = outcome;
    const witness = await witnessOf(outcome, seed, expected);
    const text = `${seed}: ${version.name} ${error ? `fails (${error})` : "differs"}; ${witness ? `right by ${witness}` : "OPEN"}`;
    faults.push({ text, isOriginal: outcome === original, isOpen: !witness });
  }
  return faults;
}

/** For each program, a list of its versions that fail or differ: the original, and each target with and without -O. */
export async function compare(language, seeds, targets) {
  const converted = targets.flatMap((target) => [[], ["-O"]].map((flags) => ({ name: [target, ...flags].join(" "), target, flags })));
  const table = await Promise.all([{ name: "original" }, ...converted].map((version) => outcomesOf(language, seeds, version)));
  const faults = [];
  for (const [i, seed] of seeds.entries()) faults.push(await faultsOf(seed, table.map((outcomes) => outcomes[i])));
  return faults;
}
