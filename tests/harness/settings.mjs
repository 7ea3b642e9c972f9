// What the command line and the environment say about this run.
import { mkdtempSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const TOOLS = process.env.SHXLATE_TOOLS ?? join(homedir(), ".cache/shxlate-tools");

export const settings = {
  program: join(ROOT, "build/shxlate"),
  targets: undefined,
  convertOnly: false,
  update: false,
  keep: false,
  verbose: false,
};

/** Fills `settings`, and returns the words that choose the tests. */
export function readCommandLine() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      program: { type: "string", short: "p", default: settings.program },
      targets: { type: "string", short: "t" },
      "convert-only": { type: "boolean" },
      update: { type: "boolean", short: "u" },
      keep: { type: "boolean", short: "k" },
      verbose: { type: "boolean", short: "v" },
    },
  });
  Object.assign(settings, values, {
    program: resolve(values.program),
    targets: values.targets?.split(","),
    convertOnly: values["convert-only"],
  });
  return positionals;
}

let scratchFolder;

/** A folder that lasts as long as the run. */
export function scratch() {
  if (!scratchFolder) {
    scratchFolder = mkdtempSync(join(tmpdir(), "shxlate-tests-"));
    process.on("exit", () => settings.keep || rmSync(scratchFolder, { recursive: true, force: true }));
  }
  return scratchFolder;
}
