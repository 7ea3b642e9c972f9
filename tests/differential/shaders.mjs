// Makes one shader of several generated programs, and runs it.
import { basename, dirname } from "node:path";
import { convert, run, temporaryFile } from "../harness/index.mjs";
import { interpret } from "./interpreter.mjs";
import { GLSL } from "./languages.mjs";
import { generate } from "./programs.mjs";

const ROWS = 2;

/** A fragment shader that shxlate did not write, in the form of a conversion. */
export function asWritten(target, path, code) {
  const file = basename(path);
  const manifest = { entry_points: [{ name: "main", stage: "fragment", file }], resources: [] };
  return { target, folder: dirname(path), manifest, files: { [file]: code }, code };
}

/** The programs in one shader: converted to `target`, or as written if there is none. */
export async function shaderOf(language, seeds, target, flags) {
  const source = generate(language, seeds);
  const path = temporaryFile(language.file, source);
  return target ? convert(path, target, { flags }) : asWritten(language.original, path, source);
}

/** For each of a shader's `count` programs, its result in each row. */
export async function resultsOf(shader, count, tools) {
  const picture = await run(shader, { size: [count, ROWS] }, tools);
  return Array.from({ length: count }, (_, x) => Array.from({ length: ROWS }, (_, y) => String(picture.pixel(x, y))));
}

/** What `resultsOf` should give for one program, worked out from the shader's text. `language` is that of its source. */
export function interpretedResult({ code, target }, language, seed) {
  return Array.from({ length: ROWS }, (_, y) => {
    const row = language === GLSL ? ROWS - 1 - y : y;
    const sum = interpret(code, target !== "hlsl", seed, row);
    return String([sum & 0xffff, sum >>> 16, row, 1]);
  });
}
