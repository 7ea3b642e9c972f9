// Runs shxlate and other programs.
import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, settings } from "./settings.mjs";

/** Resolves to `{ status, stdout, stderr }`, and rejects if the program crashes or hangs. */
export function execute(program, args, { input, encoding = "utf8", ...options } = {}) {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { timeout: 120_000, killSignal: "SIGKILL", ...options });
    const [out, err] = [[], []];
    child.stdout.on("data", (chunk) => out.push(chunk));
    child.stderr.on("data", (chunk) => err.push(chunk));
    child.on("error", reject);
    child.on("close", (status, signal) => {
      const [stdout, stderr] = [Buffer.concat(out), Buffer.concat(err).toString()];
      if (signal) reject(new Error(`${program} ended with ${signal}\n${stderr}`));
      else resolve({ status, stdout: encoding ? stdout.toString(encoding) : stdout, stderr });
    });
    // A program may end without reading its input.
    child.stdin.on("error", () => {}).end(input);
  });
}

/** As `execute`, and also rejects unless the exit status is 0. */
export async function succeed(program, args, options) {
  const result = await execute(program, args, options);
  if (result.status) throw new Error(`${program} exited with ${result.status}\n${result.stderr}${result.stdout}`);
  return result;
}

// The sanitizers exit with 1 by default, which would pass for an error in the input.
export const SANITIZERS_ABORT = { ASAN_OPTIONS: "abort_on_error=1", UBSAN_OPTIONS: "abort_on_error=1:print_stacktrace=1" };

export function shxlate(args, options = {}) {
  return execute(settings.program, args, { ...options, env: { ...SANITIZERS_ABORT, ...(options.env ?? process.env) } });
}

/** Writes a file of this name into a new folder, and returns its path. */
export function temporaryFile(name, contents) {
  const path = join(mkdtempSync(join(scratch(), "file-")), name);
  writeFileSync(path, contents);
  return path;
}

/** Converts one path or several. `files` maps the name of each code file to its text. */
export async function convert(inputs, target, { flags = [], folder = mkdtempSync(join(scratch(), "out-")) } = {}) {
  const { status, stderr } = await shxlate([inputs, "-t", target, "-o", `${folder}/`, flags].flat());
  if (status) throw new Error(`shxlate exited with ${status}\n${stderr}`);
  const manifests = readdirSync(folder).filter((name) => name.endsWith(".manifest.json"));
  if (manifests.length !== 1) throw new Error(`shxlate wrote ${manifests.length} manifests, not one`);
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const manifest = JSON.parse(read(manifests[0]));
  const files = Object.fromEntries(manifest.entry_points.map(({ file }) => [file, read(file)]));
  return { target, folder, manifest, files, code: Object.values(files).join(""), stderr };
}
