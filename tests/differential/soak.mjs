// node tests/differential/soak.mjs [-p PROGRAM] [-t TARGETS] LANGUAGE FIRST_SEED COUNT
// Compares many generated programs, and prints each that differs. With no COUNT it prints the program of the seed.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readCommandLine, scratch, settings } from "../harness/settings.mjs";
import { stopWorkers } from "../harness/worker.mjs";
import { FLAG_SETS, resultsOf, shaderOf } from "./compare.mjs";
import { GLSL, HLSL } from "./languages.mjs";
import { generate } from "./programs.mjs";
import { witnessOf } from "./witnesses.mjs";

// Starting clang costs the most, while the other compilers slow down on a long shader.
const ROUND = 100;
const batchFor = (target) => (target === "msl" ? ROUND : 10);

const [name, ...numbers] = readCommandLine();
const [first, count] = numbers.map(Number);
const language = name === GLSL.name ? GLSL : HLSL;
const targets = settings.targets ?? ["wgsl", "glsl", "essl300", "hlsl", "msl"];
const versions = [
  { name: "original", flags: [] },
  ...targets.flatMap((target) => FLAG_SETS.map((flags) => ({ name: [target, ...flags].join(" "), target, flags }))),
];

/** For each program its `rows`, or its `error`. A batch that a tool refuses is halved until that program stands alone. */
async function outcomesOf(seeds, version) {
  if (seeds.length <= batchFor(version.target))
    try {
      const shader = await shaderOf(language, seeds, version.target, version.flags);
      return (await resultsOf(shader, seeds.length)).map((rows) => ({ rows, version, shader, batch: seeds }));
    } catch (error) {
      if (seeds.length === 1) return [{ error: error.message.split("\n").slice(0, 2).join(" "), version }];
    }
  const cut = Math.min(batchFor(version.target), seeds.length >> 1);
  return [...(await outcomesOf(seeds.slice(0, cut), version)), ...(await outcomesOf(seeds.slice(cut), version))];
}

/** A difference is a compiler's fault if the very text that it got gives the commonest result through other compilers. */
async function settle(seed, outcomes) {
  const sharing = ({ rows }) => (rows ? outcomes.filter((other) => String(other.rows) === String(rows)) : []);
  const agreeing = outcomes.map(sharing).reduce((most, group) => (group.length > most.length ? group : most));
  const faults = outcomes.filter((outcome) => !agreeing.includes(outcome));
  let open = false;
  for (const { version, error, shader, batch = [seed] } of faults) {
    const text = shader ?? (await shaderOf(language, batch, version.target, version.flags).catch(() => undefined));
    const witness = text && (await witnessOf(text, batch.length, batch.indexOf(seed), agreeing[0]?.rows));
    console.log(`${name} ${seed}: ${version.name} ${error ? `fails (${error})` : "differs"}; ${witness ? `it agrees through ${witness}` : "OPEN"}`);
    open ||= !witness;
  }
  if (open) return "open";
  if (faults.some(({ version }) => version.target)) return "a compiler fails on the output";
  return faults.length ? "a compiler fails on the original" : "agree";
}

/** A long run would fill the disk. */
function removeShaders() {
  for (const entry of readdirSync(scratch()))
    if (/^(file|out)-/.test(entry) && !settings.keep) rmSync(join(scratch(), entry), { recursive: true });
}

if (count === undefined) process.stdout.write(generate(language, [first]));
const tally = {};
for (let done = 0; done < count; done += ROUND) {
  const seeds = Array.from({ length: Math.min(ROUND, count - done) }, (_, i) => first + done + i);
  const table = await Promise.all(versions.map((version) => outcomesOf(seeds, version)));
  for (const [i, seed] of seeds.entries()) {
    const verdict = await settle(seed, table.map((outcomes) => outcomes[i]));
    tally[verdict] = (tally[verdict] ?? 0) + 1;
  }
  removeShaders();
}
for (const [verdict, programs] of Object.entries(tally)) console.log(`${programs} of ${count} in ${targets.join(", ")}: ${verdict}`);
await stopWorkers();
// Wine and Dawn would keep the process alive.
process.exit(tally.open ? 1 : 0);
