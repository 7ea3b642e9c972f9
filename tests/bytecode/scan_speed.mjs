// Plants 700 shaders in 2 GB, checks that `scan` finds exactly those, and times it against grep.
import { rmSync } from "node:fs";
import { assertIncludes, execute, shxlate, temporaryFile } from "../harness/index.mjs";
import { readCommandLine } from "../harness/settings.mjs";
import { stopWorkers } from "../harness/worker.mjs";
import { plant, samples } from "./planted.mjs";

readCommandLine();
const BYTES = 2 ** 31;
const path = temporaryFile("game.dat", "");
const expected = plant(path, await samples(), 700, BYTES);
await stopWorkers();

async function bestSpeed(command) {
  const seconds = [];
  for (let i = 0; i < 3; i++) {
    const start = performance.now();
    await command();
    seconds.push((performance.now() - start) / 1000);
  }
  return `${(BYTES / 1e9 / Math.min(...seconds)).toFixed(2)} GB/s`;
}

assertIncludes(JSON.parse((await shxlate(["scan", "--format", "json", path])).stdout), expected, "the list");
console.log(`found all ${expected.length}, and nothing else`);
console.log(`scan     ${await bestSpeed(() => shxlate(["scan", path]))}`);
console.log(`grep -c  ${await bestSpeed(() => execute("grep", ["-c", "-F", "FILELINK_____END", path], { env: { ...process.env, LC_ALL: "C" } }))}`);
rmSync(path);
process.exit(0);
