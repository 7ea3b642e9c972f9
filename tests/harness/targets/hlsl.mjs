// HLSL: FXC and DXC validate it, and Wine's Direct3D 11 runs it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { temporaryFile } from "../convert.mjs";
import { varyingComponents } from "../scene.mjs";
import { wineWorker } from "../wine.mjs";

export const LANE = "wine";
const STAGES = { vertex: "vs", fragment: "ps", compute: "cs" };
const SCALARS = { f32: "float", i32: "int", u32: "uint" };

// The numbers of Direct3D's enumerations.
// prettier-ignore
const FORMATS = { rgba32float: 2, rgba32uint: 3, rgba32sint: 4, rg32float: 16, rgba8unorm: 28, r32float: 41, r32uint: 42, r32sint: 43, depth16unorm: 56, r8unorm: 61 };
const FLOAT_VECTOR_FORMATS = [, 41, 16, 6, 2]; // The unsigned and the signed format follow each.
const VIEWS = { "1d": 2, "2d": 4, "2d-array": 5, "3d": 8, cube: 9, "cube-array": 10 };
const TOPOLOGIES = [, "point-list", "line-list", "line-strip", "triangle-list", "triangle-strip"];
const ADDRESS_MODES = [, "repeat", "mirror-repeat", "clamp-to-edge", "clamp-to-border"];
const COMPARISONS = [, "never", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal", "always"];

const libraries = join(dirname(createRequire(import.meta.url).resolve("webgpu")), "dist/win32-x64");
const compiler = wineWorker("HLSL compiler", new URL("../workers/hlslc.c", import.meta.url), { args: [libraries] });
const direct3d = wineWorker("Direct3D 11", new URL("../workers/d3d11.c", import.meta.url), { libraries: ["-ld3d11"] });

/** Compiles with FXC. Resolves to the bytecode's `path`, its `bytes`, and its `disassembly`, which has the layouts.
 * The profile "asm" assembles Direct3D 9 assembly. */
export async function fxc(source, profile, entry, flags = []) {
  const path = temporaryFile("shader.dxbc", "");
  await compiler.ask(["fxc", profile, entry, source, path, flags.join(" ")].join("\t"));
  return { path, bytes: readFileSync(path), disassembly: profile.startsWith("fx_") ? "" : readFileSync(`${path}.asm`, "utf8") };
}

export async function dxc(source, profile, entry, flags = []) {
  await compiler.ask(["dxc", profile, entry, source, "", flags.join(" ")].join("\t"));
}

const compiled = new Map();

/** FXC is the slowest tool, so validating and running share its work. */
function compile(path, stage, name) {
  const key = [path, stage, name, readFileSync(path)].join("\n");
  if (!compiled.has(key)) compiled.set(key, fxc(path, `${STAGES[stage]}_5_0`, name, ["-O0"]));
  return compiled.get(key);
}

export async function validate({ folder, manifest }) {
  for (const { stage, file, name } of manifest.entry_points) {
    await compile(join(folder, file), stage, name);
    await dxc(join(folder, file), `${STAGES[stage]}_6_0`, name);
  }
}

/** The rows of the input signature in a disassembly. */
function inputSignature(disassembly) {
  const table = disassembly.split("Input signature:")[1].split("Output signature:")[0];
  const rows = [...table.matchAll(/^\/\/ (\w+) +(\d+) +([xyzw ]+?) +\d+ +(\w+) +(\w+)/gm)];
  return rows.map(([, semantic, index, mask, system, type]) => ({ semantic, index, components: mask.length, system, type }));
}

const triangles = new Map();

/** A vertex shader with the outputs that the pixel shader's signature lists, in the same order. */
function coveringTriangle(pixelShader, varyings) {
  const rows = inputSignature(pixelShader.disassembly).filter(({ system }) => system === "NONE" || system === "POS");
  if (!rows.some(({ system }) => system === "POS")) rows.push({ semantic: "SV_Position", index: 0, components: 4, system: "POS", type: "float" });
  const unmatched = [...varyings];
  const outputs = rows.map(({ semantic, index, components, system, type }, i) => {
    const value = system === "POS" ? "u * 2 - 1, 1 - v * 2, 0, 1" : varyingComponents({ ...unmatched.shift(), components });
    return [`, out ${type}${components} o${i} : ${semantic}${index}`, `o${i} = ${type}${components}(${value});`];
  });
  const code = `void main(uint i : SV_VertexID ${outputs.map(([parameter]) => parameter).join("")}) {
    float u = (i & 1) * 2.0, v = 1 - (i >> 1) * 2.0;
    ${outputs.map(([, assignment]) => assignment).join(" ")}
  }`;
  if (!triangles.has(code)) triangles.set(code, fxc(temporaryFile("triangle.hlsl", code), "vs_5_0", "main"));
  return triangles.get(code);
}

const hex = (bytes) => Buffer.from(bytes).toString("hex");

function samplerCommand({ binding, sampler }) {
  const linear = (filter, bit) => (filter === "linear" ? bit : 0);
  const filter = linear(sampler.mipmap_filter, 1) | linear(sampler.mag_filter, 4) | linear(sampler.min_filter, 16);
  const modes = [..."uvw"].map((axis) => ADDRESS_MODES.indexOf(sampler[`address_mode_${axis}`] ?? "clamp-to-edge"));
  const { compare, lod_bias = 0, lod_min_clamp = 0, lod_max_clamp = 32 } = sampler;
  const comparison = COMPARISONS.indexOf(compare ?? "never");
  return ["sampler", binding, filter | (compare ? 128 : 0), modes, lod_bias, comparison, lod_min_clamp, lod_max_clamp];
}

/** The worker's command for a resource; it answers a command that makes a writable one with the final bytes. */
function resourceCommand(resource, disassembly) {
  const { kind, binding, bytes, access, levels } = resource;
  if (kind === "sampler") return samplerCommand(resource);
  if (kind === "uniform_buffer") return ["constants", binding, hex(Buffer.concat([bytes], Math.ceil(bytes.length / 16) * 16))];
  const writable = isWritable(resource);
  if (kind === "storage_buffer") {
    const stride = new RegExp(`_structured\\w* ${writable ? "u" : "t"}${binding}, (\\d+)`).exec(disassembly)?.[1] ?? 0;
    return ["buffer", binding, Number(access !== "read-only"), stride, hex(bytes)];
  }
  const shape = [VIEWS[resource.dimension], FORMATS[resource.format], levels[0].size, levels.length];
  return ["texture", binding, Number(writable), shape, levels.map((level) => hex(level.bytes))];
}

const isWritable = ({ kind, access }) => kind === "storage_texture" || (kind === "storage_buffer" && access !== "read-only");

/** Attributes and the signature's rows are both in the order of declaration. */
function attributeCommands(attributes, vertexShader) {
  const rows = inputSignature(vertexShader.disassembly).filter(({ system }) => system === "NONE");
  return attributes.map(({ type, components, bytes }, i) => {
    const format = FLOAT_VECTOR_FORMATS[components] + ["float", "uint", "int"].indexOf(SCALARS[type]);
    return ["attribute", rows[i].semantic, rows[i].index, format, components * 4, hex(bytes)];
  });
}

/** A stage of the scene is compiled from its `path`, unless it brings `bytecode`, a result of `fxc`. */
export async function run(scene) {
  const shaders = {};
  for (const stage of Object.keys(STAGES).filter((stage) => scene[stage]))
    shaders[stage] = scene[stage].bytecode ?? (await compile(scene[stage].path, stage, scene[stage].name));
  if (!scene.compute) shaders.vertex ??= await coveringTriangle(shaders.fragment, scene.varyings);
  const disassembly = Object.values(shaders).map((shader) => shader.disassembly).join("");
  const commands = Object.entries(shaders).map(([stage, { bytes }]) => [stage, hex(bytes)]);
  commands.push(...scene.resources.map((resource) => resourceCommand(resource, disassembly)));
  if (scene.compute) commands.push(["dispatch", scene.dispatch]);
  else {
    commands.push(...attributeCommands(scene.attributes, shaders.vertex));
    commands.push(...scene.targets.map((format) => ["target", FORMATS[format], scene.size]));
    commands.push(["draw", TOPOLOGIES.indexOf(scene.topology), scene.vertices, scene.instances, scene.firstInstance]);
  }
  const answer = await direct3d.ask(commands.flat(3).join(" "));
  const contents = answer.split(" ").filter(Boolean).map((text) => Buffer.from(text, "hex"));
  const written = Object.fromEntries(scene.resources.filter(isWritable).map(({ name }) => [name, contents.shift()]));
  return { targets: contents, written };
}
