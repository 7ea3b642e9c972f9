// Runs a shader through other compilers than the usual ones, to tell their faults from ours. shxlate has no part in it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { TOOLS, succeed, temporaryFile } from "../harness/index.mjs";
import { asWritten, resultsOf } from "./compare.mjs";

async function throughSpirv({ target, code, manifest }, to) {
  const source = temporaryFile("shader.frag", code.replace("#version 300 es", "#version 310 es"));
  const reading = target === "hlsl" ? ["-D", "-e", manifest.entry_points[0].name] : [];
  await succeed("glslangValidator", [...reading, "-V", "-Od", "--auto-map-locations", source, "-o", `${source}.spv`]);
  const writing = to === "hlsl" ? ["--hlsl", "--shader-model", "50"] : ["--no-es", "--version", "450"];
  const { stdout } = await succeed("spirv-cross", [`${source}.spv`, ...writing]);
  return asWritten(to, temporaryFile(`shader.${to}`, stdout), stdout);
}

async function throughNaga({ code, manifest }) {
  const [source, path] = [temporaryFile("shader.wgsl", code), temporaryFile("shader.frag", "")];
  await succeed(join(TOOLS, "bin/naga"), ["--entry-point", manifest.entry_points[0].name, source, path]);
  return asWritten("essl310", path, readFileSync(path, "utf8"));
}

const OF_GLSL = {
  "glslang, SPIRV-Cross and FXC": (shader) => throughSpirv(shader, "hlsl"),
  "glslang, SPIRV-Cross and Mesa": (shader) => throughSpirv(shader, "glsl"),
};
const WITNESSES = {
  glsl: OF_GLSL,
  essl300: OF_GLSL,
  hlsl: { "glslang, SPIRV-Cross and Mesa": (shader) => throughSpirv(shader, "glsl") },
  wgsl: { "naga and Mesa": throughNaga },
};

/** The name of a route by which program `index` of the `count` in a shader gives `rows`, if there is one. */
export async function witnessOf(shader, count, index, rows) {
  for (const [name, translate] of Object.entries(WITNESSES[shader.target] ?? {})) {
    const results = await translate(shader).then((translated) => resultsOf(translated, count)).catch(() => undefined);
    // Direct3D and WebGPU count rows from the top, and OpenGL from the bottom.
    const orders = results ? [results[index], results[index].toReversed()] : [];
    if (orders.some((order) => String(order) === String(rows))) return name;
  }
  return undefined;
}
