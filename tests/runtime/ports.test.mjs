// -t reshade and -t shaderlab: a port is read back and drawn beside its original.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { convert, settings, shxlate, temporaryFile, test } from "../harness/index.mjs";
import { writePng } from "./support.mjs";

async function port(folder, path, target, ...flags) {
  const { status, stderr } = await shxlate([path, "-t", target, "-o", `${folder}/`, ...flags]);
  assert.equal(status, 0, stderr);
  return join(folder, `${parse(path).name}.${target === "reshade" ? "fx" : "shader"}`);
}

const SAME_PICTURE = [
  ["reshade", "tests/runtime/structs.glsl"],
  ["reshade", "tests/runtime/channels.json"],
  ["reshade", "tests/runtime/feedback.json"],
];

for (const [target, path] of SAME_PICTURE) {
  const body = async ({ folder }) => {
    const ported = await port(folder, path, target);
    if (settings.convertOnly) return;
    const size = path.includes("channels") ? 256 : 32;
    const input = writePng(join(folder, "in.png"), size, size, (x, y) => [x * 8, y * 5, x * y].map((it) => it % 256));
    const { status, stdout, stderr } = await shxlate([
      "diff",
      path,
      ported,
      "--input",
      input,
      "--time",
      "1",
      "--frames",
      "3",
      "--tolerance",
      "0",
    ]);
    assert.equal(status, 0, stdout + stderr);
  };
  test(`${path} draws the same as ${target}`, body, { lane: "ports" });
}

/** The code of a ShaderLab file's first program, as plain HLSL, whose quad has v = 0 at the top. */
function programOf(path) {
  const code = /HLSL(?:PROGRAM|INCLUDE)([^]*?)ENDHLSL/.exec(readFileSync(path, "utf8"))[1];
  return code.replace(/#pragma.*/g, "").replace("output.uv = uv;", "output.uv = float2(uv.x, 1 - uv.y);");
}

test(
  "the program of a Unity port draws the same picture",
  async ({ folder }) => {
    const toy = temporaryFile(
      "toy.glsl",
      "void mainImage(out vec4 c, vec2 p) { c = vec4(p / iResolution.xy, iTime / 4.0 + dFdy(p.y) / 4.0, 1); }",
    );
    const program = temporaryFile("program.hlsl", programOf(await port(folder, toy, "shaderlab")));
    if (settings.convertOnly) return;
    const { status, stdout, stderr } = await shxlate([
      "diff",
      toy,
      program,
      "--size",
      "8x4",
      "--time",
      "1",
      "--set",
      "_Time=0,1,0,0",
      "--set",
      "_ScreenParams=8,4",
    ]);
    assert.equal(status, 0, stdout + stderr);
  },
  { lane: "ports" },
);

test("an effect as a Unity shader has its properties, and a step of the script for each pass", async ({ folder }) => {
  const path = await port(folder, "corpus/bloom.fx", "shaderlab", "--size", "64x32");
  assert.match(readFileSync(path, "utf8"), /Threshold \("Threshold", Range\(0, 1\)\) = 0.6/);
  const script = readFileSync(join(folder, "BloomRunner.cs"), "utf8");
  assert.match(script, /new Surface\("_GlowTex", 16, 8, GraphicsFormat.R16G16B16A16_SFloat, 1\)/);
  const targets = [...script.matchAll(/new Step\("Bloom", \d, "(\w+)"/g)].map((match) => match[1]);
  assert.deepEqual(targets, ["_GlowTex", "_BlurTex", "_GlowTex", "_MainTex"]);
  const { manifest } = await convert(temporaryFile("bloom.hlsl", programOf(path)), "wgsl", { flags: ["-f", "hlsl"] });
  assert.equal(manifest.entry_points.length, 5);
});

test("a volume's sampler keeps its third address mode in a Unity shader", async () => {
  const effect = `texture3D Lut < source = "lut.cube"; > { Width = 4; Height = 4; Depth = 4; };
sampler3D Table { Texture = Lut; AddressU = WRAP; AddressV = WRAP; };
float4 VS(uint id : SV_VertexID) : SV_Position { return id; }
float4 PS(float4 at : SV_Position) : SV_Target { return tex3D(Table, at.xyz); }
technique T { pass { VertexShader = VS; PixelShader = PS; } }`;
  const { stdout } = await shxlate([temporaryFile("lut.fx", effect), "-t", "shaderlab"]);
  const shader = stdout.slice(0, stdout.indexOf("// file: LutRunner.cs"));
  const { manifest } = await convert(temporaryFile("lut.shader", shader), "wgsl");
  const { sampler } = manifest.resources.find((resource) => resource.kind === "sampler");
  assert.deepEqual([sampler.address_mode_v, sampler.address_mode_w], ["repeat", "clamp-to-edge"]);
});

test("what a host cannot do is refused with its position", async () => {
  const cube = temporaryFile(
    "cube.glsl",
    "uniform samplerCube sky;\nvoid mainImage(out vec4 c, vec2 p) { c = texture(sky, p.xyx); }",
  );
  const grid = temporaryFile("grid.glsl", "void mainImage(out vec4 c, vec2 p) { float a[2][2]; c = vec4(a[0][1]); }");
  const cases = [
    [grid, "reshade", /grid.glsl:1:44: error: ReShade FX does not have arrays of arrays/],
    [cube, "reshade", /cube.glsl:2:50: error: 'sky' is a cube map/],
    ["tests/runtime/state.fx", "shaderlab", /state.fx:\d+:\d+: error: a Unity shader has no compute passes/],
    ["corpus/bloom.fx", "reshade", /ports a Shadertoy, and this input is reshade/],
  ];
  for (const [path, target, message] of cases) {
    const { status, stderr } = await shxlate([path, "-t", target]);
    assert.equal(status, 1);
    assert.match(stderr, message);
  }
});
