// node tests/differential/soak.mjs [-p PROGRAM] [-t TARGETS] LANGUAGE FIRST_SEED COUNT
// Compares many generated programs, and prints each that differs. With no COUNT it prints the program of the seed.
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readCommandLine, scratch, settings } from "../harness/settings.mjs";
import { stopWorkers } from "../harness/worker.mjs";
import { compare } from "./compare.mjs";
import { GLSL, HLSL } from "./languages.mjs";
import { generate } from "./programs.mjs";

const ROUND = 100;
const [name, ...numbers] = readCommandLine();
const [first, count] = numbers.map(Number);
const language = name === GLSL.name ? GLSL : HLSL;
const targets = settings.targets ?? ["wgsl", "glsl", "essl300", "hlsl", "msl"];

function verdictOf(faults) {
  if (faults.some(({ isOpen }) => isOpen)) return "open";
  if (faults.some(({ isOriginal }) => !isOriginal)) return "a compiler fails on the output";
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
  for (const faults of await compare(language, seeds, targets)) {
    for (const { text } of faults) console.log(name, text);
    tally[verdictOf(faults)] = (tally[verdictOf(faults)] ?? 0) + 1;
  }
  removeShaders();
}
for (const [verdict, programs] of Object.entries(tally)) console.log(`${programs} of ${count} in ${targets.join(", ")}: ${verdict}`);
await stopWorkers();
// Wine and Dawn would keep the process alive.
process.exit(tally.open ? 1 : 0);
