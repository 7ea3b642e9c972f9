// node tests/differential/soak.mjs [-p PROGRAM] [-t TARGETS] LANGUAGE FIRST_SEED COUNT
// Compares many generated programs, and prints each that differs. With no COUNT it prints the program of the seed.
import { readCommandLine, settings } from "../harness/settings.mjs";
import { stopWorkers } from "../harness/worker.mjs";
import { mismatches } from "./compare.mjs";
import { GLSL, HLSL } from "./languages.mjs";
import { generate } from "./programs.mjs";

const BATCH = 10;
const [name, ...numbers] = readCommandLine();
const [first, count] = numbers.map(Number);
const language = name === GLSL.name ? GLSL : HLSL;
const targets = settings.targets ?? ["wgsl", "glsl", "essl300", "hlsl", "msl"];

/** A batch that some tool refuses is halved until the program at fault stands alone. */
async function compare(seeds) {
  try {
    return await mismatches(language, seeds, targets);
  } catch (error) {
    if (seeds.length === 1) return [`${name} ${seeds[0]} fails: ${error.message.slice(0, 400)}`];
    const half = seeds.length >> 1;
    return [...(await compare(seeds.slice(0, half))), ...(await compare(seeds.slice(half)))];
  }
}

if (count === undefined) process.stdout.write(generate(language, [first]));
let differing = 0;
for (let done = 0; done < count; done += BATCH) {
  const lines = await compare(Array.from({ length: Math.min(BATCH, count - done) }, (_, i) => first + done + i));
  for (const line of lines) console.log(line);
  differing += new Set(lines.map((line) => line.split(" ")[1])).size;
}
if (count) console.log(`${count - differing} of ${count} programs agree in ${targets.join(", ")}`);
await stopWorkers();
// Wine and Dawn would keep the process alive.
process.exit(differing ? 1 : 0);
