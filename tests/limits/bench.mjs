// Prints the figures of docs/limits.md: processor time under the tests' caps. Usage: node tests/limits/bench.mjs PROGRAM [-v]
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { DEEP, WIDE } from "./inputs.mjs";
import { MANY } from "./many.mjs";
import { REFUSED } from "./refused.mjs";
import { save } from "./support.mjs";

const [program, verbose] = process.argv.slice(2);
const TARGETS = ["-t wgsl -O", "-t msl", "-t hlsl", "-t glsl"];
const COUNTS = [2000, 20_000];
const folder = mkdtempSync(join(tmpdir(), "shxlate-limits-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function milliseconds(words) {
  const script = `ulimit -v 262144 -s 1024 -t 20; TIMEFORMAT='%U %S'; time "$0" ${words} &>/dev/null`;
  const { stderr } = spawnSync("bash", ["--norc", "-c", script, resolve(program)], { cwd: folder, encoding: "utf8" });
  return stderr.trim().split(/\s+/).slice(-2).reduce((sum, seconds) => sum + 1000 * seconds, 0);
}

function overTargets(input) {
  const file = save(folder, input);
  return TARGETS.map((words) => milliseconds(`${file} ${words} --manifest /dev/null`));
}

function show(title, unit, table, measure) {
  const rows = Object.entries(table).map(([name, row]) => ({ name, value: measure(row) }));
  rows.sort((a, b) => b.value - a.value);
  console.log(`${title}: ${rows.length} inputs; the median is ${rows[rows.length >> 1].value.toFixed(0)} ${unit}`);
  for (const { name, value } of verbose ? rows : rows.slice(0, 5)) console.log(`  ${value.toFixed(0)} ${unit}: ${name}`);
}

const total = (times) => times.reduce((sum, time) => sum + time);

show("Refusals", "ms", REFUSED, ([make, , words = "-t wgsl"]) => milliseconds(`${save(folder, make())} ${words}`));
show("Deep inputs that convert", "ms", DEEP, ([depth, make]) => Math.max(...overTargets(make(depth))));
show("Small inputs that stand for much", "ms", WIDE, (text) => Math.max(...overTargets(text)));
show(`From ${COUNTS.join(" to ")} of a thing`, "times", MANY, (make) => {
  const [few, many] = COUNTS.map((count) => total(overTargets(make(count))));
  return many / few;
});
