import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { SANITIZERS_ABORT, execute, settings, shxlate } from "../harness/index.mjs";

export const pixelShader = (value = "1") => `float4 main() : SV_Target { return ${value}; }\n`;

/** Writes files, given by their paths under the folder. Returns a function that runs shxlate there. */
export function project(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return (words, options) => shxlate(Array.isArray(words) ? words : words.split(" "), { cwd: folder, ...options });
}

// AddressSanitizer reserves more address space than any cap allows.
const CAPS = readFileSync(settings.program).includes("__asan_init") ? "" : "ulimit -v 262144; ulimit -s 1024;";

/** Runs shxlate with 256 MB of address space and a stack of 1 MB. */
export const capped = (folder, words = "a.hlsl -t wgsl") =>
  execute("sh", ["-c", `${CAPS} exec "$0" ${words}`, settings.program], { cwd: folder, env: SANITIZERS_ABORT });

/** The text of every file under the folder, by path. */
export function contents(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path), "utf8")]));
}

export async function assertDone(running) {
  const { status, stdout, stderr } = await running;
  assert.equal(status, 0, stderr);
  return stdout;
}

export async function assertRefused(running, status, message) {
  const result = await running;
  assert.match(result.stderr, message);
  assert.equal(result.status, status, result.stderr);
  return result.stderr;
}
