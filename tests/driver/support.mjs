import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { shxlate } from "../harness/index.mjs";

export const pixelShader = (value = "1") => `float4 main() : SV_Target { return ${value}; }\n`;

/** Writes files, given by their paths under the folder. Returns a function that runs shxlate there. */
export function project(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return (words, options) => shxlate(Array.isArray(words) ? words : words.split(" "), { cwd: folder, ...options });
}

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
