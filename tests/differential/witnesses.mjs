// Runs a shader in other ways than the usual one, to tell a compiler's faults from ours. shxlate has no part in it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { TOOLS, fxc, succeed, temporaryFile } from "../harness/index.mjs";
import { TARGETS } from "../harness/run.mjs";
import { interpretedResult, resultsOf } from "./shaders.mjs";

async function throughNaga({ shader, batch }, seed) {
  const [source, path] = [temporaryFile("shader.wgsl", shader.code), temporaryFile("shader.frag", "")];
  const [{ name, file }] = shader.manifest.entry_points;
  await succeed(join(TOOLS, "bin/naga"), ["--entry-point", name, source, path]);
  const translated = { ...shader, files: { [file]: readFileSync(path, "utf8") } };
  // OpenGL counts rows from the bottom.
  return (await resultsOf(translated, batch.length, TARGETS.glsl))[batch.indexOf(seed)].toReversed();
}

async function unoptimized({ shader, batch }, seed) {
  const bytecode = await fxc(temporaryFile("shader.hlsl", shader.code), "ps_5_0", shader.manifest.entry_points[0].name, ["-Od"]);
  const tools = { run: (scene) => TARGETS.hlsl.run({ ...scene, fragment: { bytecode } }) };
  return (await resultsOf(shader, batch.length, tools))[batch.indexOf(seed)];
}

const INTERPRETER = { "the interpreter": async ({ shader, language }, seed) => interpretedResult(shader, language, seed) };
const WITNESSES = {
  glsl: INTERPRETER,
  essl300: INTERPRETER,
  hlsl: { "FXC -Od": unoptimized, ...INTERPRETER },
  wgsl: { "naga and Mesa": throughNaga },
};

/** The name of a way in which the program `seed` of an outcome's shader gives `expected`, if there is one. */
export async function witnessOf(outcome, seed, expected) {
  for (const [name, way] of Object.entries(WITNESSES[outcome.shader?.target] ?? {}))
    if (String(await way(outcome, seed).catch(() => undefined)) === String(expected)) return name;
  return undefined;
}
