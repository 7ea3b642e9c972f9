// The tables in the manual say what the program does.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, settings, shxlate, succeed, temporaryFile, test } from "../harness/index.mjs";

const page = (name) => readFileSync(join(ROOT, "docs", name), "utf8");

test("docs/mappings.md is current", async () => {
  const { stdout } = await succeed(process.execPath, [join(ROOT, "tools/mappings.mjs"), settings.program]);
  assert.equal(page("mappings.md"), stdout);
});

const fragment = (globals, value) => ["frag", `${globals} in vec4 v; out vec4 color; void main() { color = vec4(${value}); }`];
const vertex = (code) => ["vert", `void main() { gl_Position = vec4(0); ${code}; }`];
const compute = (globals, code) => ["comp", `layout(local_size_x = 1) in; ${globals} void main() { ${code}; }`];

/** A shader for each row of the table of targets. */
const EXAMPLES = {
  "unsigned integers, bit operations": fragment("", "uint(v.x) & 3u"),
  doubles: fragment("uniform float f;", "double(f) * 2.0lf"),
  "uniform blocks": fragment("uniform Block { vec4 tint; };", "tint"),
  "storage buffers and their atomics": compute("buffer Block { uint total; };", "atomicAdd(total, 1u)"),
  "compute shaders": compute("shared int x;", "x = 1; barrier()"),
  "texture arrays, integer textures, fetches": fragment("uniform isampler2DArray t;", "texelFetch(t, ivec3(v), 0)"),
  "depth comparison": fragment("uniform sampler2DShadow t;", "texture(t, v.xyz)"),
  "comparison at a level other than 0": fragment("uniform sampler2DShadow t;", "textureLod(t, v.xyz, v.w)"),
  gather: fragment("uniform sampler2D t;", "textureGather(t, v.xy)"),
  "the level of a lookup": fragment("uniform sampler2D t;", "textureQueryLod(t, v.xy).y"),
  "sampling 3D and cube textures of integers": fragment("uniform isampler3D t;", "texture(t, v.xyz)"),
  "cube arrays": fragment("uniform samplerCubeArray t;", "texture(t, v)"),
  "multisampled textures": fragment("uniform sampler2DMS t;", "texelFetch(t, ivec2(v), 1)"),
  "texel buffers": fragment("uniform samplerBuffer t;", "texelFetch(t, int(v.x))"),
  "storage textures": compute("layout(r32f) uniform image2D t;", "imageStore(t, ivec2(0), vec4(1))"),
  "atomics on textures": compute("layout(r32ui) uniform uimage2D t;", "imageAtomicAdd(t, ivec2(0), 1u)"),
  "arrays of textures": fragment("uniform sampler2D t[2]; uniform int i;", "texture(t[i], v.xy)"),
  "arrays of textures with no size": fragment("uniform sampler2D t[]; uniform int i;", "texture(t[i], v.xy)"),
  "wave operations": fragment("", "subgroupAdd(v)"),
  "clip distances": vertex("gl_ClipDistance[0] = 1.0"),
  "cull distances": vertex("gl_CullDistance[0] = 1.0"),
  "layer and viewport from a vertex shader": vertex("gl_Layer = gl_ViewportIndex = 1"),
  "the view's index": vertex("gl_Position.x = float(gl_ViewIndex)"),
  "shading for each sample": fragment("sample in vec4 s;", "s + float(gl_SampleID)"),
  "dual-source blending": ["frag", "layout(location = 0) out vec4 a; layout(location = 0, index = 1) out vec4 b; void main() { a = b = vec4(1); }"],
};

test("docs/support.md marks exactly what each target refuses", async () => {
  const table = page("support.md").split("## Targets")[1].split("\n").filter((line) => line.startsWith("| "));
  const [[, ...targets], ...rows] = table.map((line) => line.split("|").slice(1, -1).map((cell) => cell.trim().replaceAll("`", "")));
  assert.deepEqual(rows.map(([feature]) => feature), Object.keys(EXAMPLES));
  const wrong = [];
  for (const [feature, ...cells] of rows) {
    const [extension, code] = EXAMPLES[feature];
    const path = temporaryFile(`example.${extension}`, `#version 450\n${code}`);
    for (const [i, cell] of cells.entries()) {
      const { status } = await shxlate([path, "-t", targets[i], ...(cell === "model 6" ? ["--shader-model", "6"] : [])]);
      if (status !== (cell === "no" ? 1 : 0)) wrong.push(`${feature}: ${targets[i]} exits with ${status}`);
    }
  }
  assert.deepEqual(wrong, []);
});
