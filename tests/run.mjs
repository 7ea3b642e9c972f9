// Runs the tests whose path contains one of the given words, or all of them. See docs/testing.md.
import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { directiveTests } from "./harness/checks.mjs";
import { registered } from "./harness/registry.mjs";
import { ROOT, readCommandLine, scratch, settings } from "./harness/settings.mjs";
import { stopWorkers } from "./harness/worker.mjs";

const SECONDS_FOR_ONE_TEST = 180;
const NOT_TESTS = /^tests\/(harness\/|run\.mjs)|\.snap$/;

function findFiles(words) {
  return readdirSync(join(ROOT, "tests"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(ROOT, join(entry.parentPath ?? entry.path, entry.name)))
    .filter((path) => !NOT_TESTS.test(path) && (!words.length || words.some((word) => path.includes(word))))
    .sort();
}

async function testsOf(path) {
  try {
    if (!path.endsWith(".mjs")) return directiveTests(path);
    if (path.endsWith(".test.mjs")) await import(pathToFileURL(path).href);
    return registered.splice(0).map((test) => ({ ...test, name: `${path}: ${test.name}` }));
  } catch (error) {
    return [{ name: path, lane: "scripts", body: () => Promise.reject(error) }];
  }
}

async function runOne(test, folder) {
  const started = performance.now();
  let timer, failure;
  const timeout = new Promise((_, reject) => {
    timer = setTimeout(reject, SECONDS_FOR_ONE_TEST * 1000, new Error(`no result in ${SECONDS_FOR_ONE_TEST} s`));
  });
  mkdirSync(folder);
  try {
    await Promise.race([test.body({ folder }), timeout]);
    if (!settings.keep) rmSync(folder, { recursive: true });
  } catch (error) {
    failure = (test.lane === "scripts" || settings.verbose ? error.stack : error.message) ?? String(error);
  }
  clearTimeout(timer);
  const notes = [`${Math.round(performance.now() - started)} ms`, ...(settings.keep ? [folder] : [])].join(", ");
  if (failure) console.log(`FAIL ${test.name} (${notes})\n${failure.trimEnd().replace(/^/gm, "    ")}`);
  else if (settings.verbose) console.log(`ok   ${test.name} (${notes})`);
  return !failure;
}

/** Tests that wait for the same slow tool share a lane, and the lanes run side by side. */
async function runAll(tests) {
  const results = [];
  const runLane = async (lane) => {
    for (const [index, test] of tests.entries())
      if (test.lane === lane) results.push(await runOne(test, join(scratch(), String(index))));
  };
  await Promise.all([...new Set(tests.map((test) => test.lane))].map(runLane));
  return results;
}

const words = readCommandLine();
process.chdir(ROOT);
const tests = [];
for (const path of findFiles(words)) tests.push(...(await testsOf(path)));
const results = await runAll(tests);
await stopWorkers();
const failed = results.filter((passed) => !passed).length;
console.log(`${results.length - failed} passed, ${failed} failed`);
// Dawn's threads would keep the process alive.
process.exit(failed || !results.length ? 1 : 0);
