import { truncateSync } from "node:fs";
import { join } from "node:path";
import { project } from "../driver/support.mjs";

/** Saves a text, or files by name, of which a number stands for so many zeros. Gives the first one's name. */
export function save(folder, input) {
  const files = typeof input === "string" ? { [input.startsWith("#version") ? "a.frag" : "a.hlsl"]: input } : input;
  for (const [name, contents] of Object.entries(files)) {
    project(folder, { [name]: typeof contents === "number" ? "" : contents });
    if (typeof contents === "number") truncateSync(join(folder, name), contents);
  }
  return Object.keys(files)[0];
}
