// Prints the line coverage of the hand-written C, least covered files first: node tests/fuzz/coverage.mjs BUILD
// BUILD/uncovered.txt gets every line that did not run.
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PRODUCT = /^(base|ir|frontend|backends|driver)\/.*\.[ch]$/;
const FILES_SHOWN = 20;

const [build] = process.argv.slice(2);
const notes = readdirSync(build, { recursive: true }).filter((name) => name.endsWith(".gcno")).map((name) => join(build, name));
const reports = execFileSync("gcov", ["--json-format", "--stdout", ...notes], { maxBuffer: 1 << 30, stdio: ["ignore", "pipe", "ignore"] });

// A header's lines are in the report of each file that includes it.
const ran = new Map();
for (const report of reports.toString().trim().split("\n"))
  for (const { file, lines } of JSON.parse(report).files) {
    const path = file.replace(/^\.\//, "");
    if (!PRODUCT.test(path)) continue;
    const known = ran.get(path) ?? ran.set(path, new Map()).get(path);
    for (const { line_number: line, count } of lines) known.set(line, known.get(line) || count > 0);
  }

const files = [...ran].map(([path, lines]) => ({ path, count: lines.size, missed: [...lines.keys()].filter((line) => !lines.get(line)) }));
files.sort((a, b) => b.missed.length - a.missed.length);
const listing = files.flatMap(({ path, missed }) => {
  const text = readFileSync(path, "utf8").split("\n");
  return missed.map((line) => `${path}:${line}: ${text[line - 1]?.trim()}\n`);
});
writeFileSync(join(build, "uncovered.txt"), listing.join(""));
for (const { path, count, missed } of files.slice(0, FILES_SHOWN)) console.log(`${missed.length} of ${count} lines did not run in ${path}`);
const total = files.reduce((sum, { count }) => sum + count, 0);
console.log(`${(100 - (100 * listing.length) / total).toFixed(1)}% of ${total} lines ran`);
