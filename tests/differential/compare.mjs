// Runs generated programs as they are written and as they are converted, and finds whose fault each difference is.
import { resultsOf, shaderOf } from "./shaders.mjs";
import { witnessOf } from "./witnesses.mjs";

// Starting clang costs the most, while FXC slows down on a long shader.
const batchFor = (target) => ({ msl: 100, hlsl: 5 })[target] ?? 10;

/** For each program its `rows`, or its `error`. A batch that a tool refuses is halved until that program stands alone. */
async function outcomesOf(language, seeds, version) {
  const most = batchFor(version.target ?? language.original);
  if (seeds.length <= most) {
    let shader;
    try {
      shader = await shaderOf(language, seeds, version.target, version.flags);
      return (await resultsOf(shader, seeds.length)).map((rows) => ({ rows, version, shader, batch: seeds }));
    } catch (error) {
      if (seeds.length === 1) return [{ error: error.message.split("\n").slice(0, 2).join(" "), version, shader, batch: seeds }];
    }
  }
  const cut = seeds.length > most ? most : seeds.length >> 1;
  return [...(await outcomesOf(language, seeds.slice(0, cut), version)), ...(await outcomesOf(language, seeds.slice(cut), version))];
}

/** A difference is a compiler's fault if the very text that it got gives the commonest result through other compilers. */
async function faultsOf(language, seed, outcomes) {
  const sharing = ({ rows }) => (rows ? outcomes.filter((other) => String(other.rows) === String(rows)) : []);
  const agreeing = outcomes.map(sharing).reduce((most, group) => (group.length > most.length ? group : most));
  const faults = [];
  for (const outcome of outcomes.filter((each) => !agreeing.includes(each))) {
    // A witness may refuse another program of the batch, so it gets this one alone if the fault shows there too.
    const [alone] = await outcomesOf(language, [seed], outcome.version);
    const { version, error, shader, batch } = String(alone.rows) === String(outcome.rows) ? alone : outcome;
    const witness = shader && (await witnessOf(shader, batch.length, batch.indexOf(seed), agreeing[0]?.rows));
    const text = `${seed}: ${version.name} ${error ? `fails (${error})` : "differs"}; ${witness ? `agrees through ${witness}` : "OPEN"}`;
    faults.push({ text, isOriginal: !version.target, isOpen: !witness });
  }
  return faults;
}

/** For each program, a list of its versions that fail or differ: the original, and each target with and without -O. */
export async function compare(language, seeds, targets) {
  const converted = targets.flatMap((target) => [[], ["-O"]].map((flags) => ({ name: [target, ...flags].join(" "), target, flags })));
  const table = await Promise.all([{ name: "original" }, ...converted].map((version) => outcomesOf(language, seeds, version)));
  const faults = [];
  for (const [i, seed] of seeds.entries()) faults.push(await faultsOf(language, seed, table.map((outcomes) => outcomes[i])));
  return faults;
}
