// The packages that .ci/packaging has built. Without them, the tests of this folder are not declared.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { ROOT, test } from "../harness/index.mjs";

export const PACKAGES = process.env.SHXLATE_PACKAGES ?? "";
export const PREFIX = join(PACKAGES, "installed");
export const packageTest = PACKAGES ? test : () => {};

const env = {
  ...process.env,
  MAKEFLAGS: "",
  PATH: `${PREFIX}/bin:${process.env.PATH}`,
  PKG_CONFIG_PATH: `${PREFIX}/lib/pkgconfig`,
  LD_LIBRARY_PATH: `${PREFIX}/lib`,
};

/** Copies an example into the folder, and returns the options that run a command there. */
export function example(name, folder) {
  cpSync(join(ROOT, "examples", name), folder, { recursive: true });
  return { cwd: folder, env };
}
