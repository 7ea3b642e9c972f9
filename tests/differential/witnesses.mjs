// Runs a shader through other compilers than the usual ones, to tell their faults from ours. shxlate has no part in it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { TOOLS, fxc, succeed, temporaryFile } from "../harness/index.mjs";
import { TARGETS } from "../harness/run.mjs";
import { nodeWorker } from "../harness/worker.mjs";
import { resultsOf } from "./shaders.mjs";

const SOFTPIPE = { GALLIUM_DRIVER: "softpipe", MESA_GL_VERSION_OVERRIDE: "4.5", MESA_GLSL_VERSION_OVERRIDE: "450" };
// Another Mesa, which the environment may choose for the run itself, need not have softpipe.
const SYSTEM_MESA = { LD_LIBRARY_PATH: undefined, __EGL_VENDOR_LIBRARY_FILENAMES: undefined };
const softpipe = nodeWorker("softpipe", new URL("../harness/workers/mesa.mjs", import.meta.url), { ...SYSTEM_MESA, ...SOFTPIPE });
const entryOf = ({ manifest }) => manifest.entry_points[0].name;
const withCode = (shader, code) => ({ ...shader, code, files: { [shader.manifest.entry_points[0].file]: code } });

const onSoftpipe = (shader, count) => resultsOf(shader, count, { run: (scene) => softpipe.call("run", scene) });

async function spirvOf(shader) {
  const source = temporaryFile("shader.frag", shader.code.replace("#version 300 es", "#version 310 es"));
  const reading = shader.target === "hlsl" ? ["-D", "-e", entryOf(shader)] : [];
  await succeed("glslangValidator", [...reading, "-V", "-Od", "--auto-map-locations", source, "-o", `${source}.spv`]);
  return `${source}.spv`;
}

async function throughSpirvCross(shader, count) {
  const { stdout } = await succeed("spirv-cross", [await spirvOf(shader), "--no-es", "--version", "450"]);
  return onSoftpipe(withCode(shader, stdout), count);
}

async function throughNaga(shader, count) {
  const [source, path] = [temporaryFile("shader.wgsl", shader.code), temporaryFile("shader.frag", "")];
  await succeed(join(TOOLS, "bin/naga"), ["--entry-point", entryOf(shader), source, path]);
  return onSoftpipe(withCode(shader, readFileSync(path, "utf8")), count);
}

async function throughDawn(shader, count) {
  const path = temporaryFile("shader.wgsl", "");
  await succeed(join(TOOLS, "bin/naga"), [await spirvOf(shader), path]);
  return resultsOf(withCode(shader, readFileSync(path, "utf8")), count, TARGETS.wgsl);
}

async function unoptimized(shader, count) {
  const bytecode = await fxc(temporaryFile("shader.hlsl", shader.code), "ps_5_0", entryOf(shader), ["-Od"]);
  return resultsOf(shader, count, { run: (scene) => TARGETS.hlsl.run({ ...scene, fragment: { bytecode } }) });
}

const THROUGH_GLSLANG = { "glslang and SPIRV-Cross": throughSpirvCross, "glslang and naga": throughDawn };
const OF_GLSL = { softpipe: onSoftpipe, ...THROUGH_GLSLANG };
const WITNESSES = {
  glsl: OF_GLSL,
  essl300: OF_GLSL,
  hlsl: { "FXC -Od": unoptimized, ...THROUGH_GLSLANG },
  wgsl: { naga: throughNaga },
};

/** The name of a route by which program `index` of the `count` in a shader gives `rows`, if there is one. */
export async function witnessOf(shader, count, index, rows) {
  for (const [name, route] of Object.entries(WITNESSES[shader.target] ?? {})) {
    const results = await route(shader, count).catch(() => undefined);
    // Direct3D and WebGPU count rows from the top, and OpenGL from the bottom.
    const orders = results ? [results[index], results[index].toReversed()] : [];
    if (orders.some((order) => String(order) === String(rows))) return name;
  }
  return undefined;
}
