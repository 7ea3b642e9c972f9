// The commands render and diff.
import assert from "node:assert/strict";
import { join } from "node:path";
import { assertClose, convert, settings, shxlate, temporaryFile, test } from "../harness/index.mjs";
import { pixelOf, readPng, render, writePng } from "./support.mjs";

const drawingTest = (name, body) => settings.convertOnly || test(name, body, { lane: "render" });
const toy = (color) =>
  temporaryFile(
    "toy.glsl",
    `void mainImage(out vec4 c, vec2 p) { vec2 uv = p / iResolution.xy; c = vec4(${color}, 0); }`,
  );
const redOverBlue = (folder) => writePng(join(folder, "in.png"), 4, 2, (x, y) => (y ? [0, 0, 200] : [200, 0, 0]));

drawingTest("a Shadertoy is upright, at the time asked for, converted or not", async ({ folder }) => {
  for (const flags of [[], ["--original"]]) {
    const picture = await render(
      folder,
      toy("uv, iTime"),
      "--size",
      "4x2",
      "--time",
      "0.25",
      "--frames",
      "16",
      ...flags,
    );
    assertClose(pixelOf(picture, 0, 0), [32, 191, 128], "the top left pixel", 1);
    assert.equal(picture.data[3], 255);
  }
});

drawingTest("--input gives the size and stays upright, and a stand-in is announced", async ({ folder }) => {
  const shader = toy("texture(iChannel0, uv).rgb");
  const picture = await render(folder, shader, "--input", redOverBlue(folder));
  assert.deepEqual([picture.width, pixelOf(picture, 1, 0), picture.stderr], [4, [200, 0, 0], ""]);
  assert.match((await render(folder, shader, "--size", "4x2")).stderr, /'iChannel0' is a generated stand-in/);
});

drawingTest("--set reaches an effect, and a misspelt name is refused", async ({ folder }) => {
  const effect = temporaryFile(
    "tint.fx",
    `#include "ReShade.fxh"
    uniform float3 Tint = 1.0;
    float3 Draw(float4 p : SV_Position, float2 uv : TEXCOORD) : SV_Target { return tex2D(ReShade::BackBuffer, uv).rgb * Tint; }
    technique T { pass { VertexShader = PostProcessVS; PixelShader = Draw; } }`,
  );
  const picture = await render(folder, effect, "--input", redOverBlue(folder), "--set", "Tint=0.5,1,0.25");
  assert.deepEqual(
    [pixelOf(picture, 0, 0), pixelOf(picture, 0, 1)],
    [
      [100, 0, 0],
      [0, 0, 50],
    ],
  );
  await assert.rejects(render(folder, effect, "--size", "4x2", "--set", "Tnit=1"), /exited with 2[^]*'Tnit'/);
});

drawingTest("an effect that never reads the screen still draws over it", async ({ folder }) => {
  const effect = temporaryFile(
    "off.fx",
    `#include "ReShade.fxh"
    float4 Draw(float4 p : SV_Position) : SV_Target { discard; }
    technique T { pass { VertexShader = PostProcessVS; PixelShader = Draw; } }`,
  );
  assert.ok(new Set((await render(folder, effect, "--size", "8x8")).data).size > 30);
});

drawingTest("a lone fragment shader gets texture coordinates, by name or by location", async ({ folder }) => {
  for (const head of ["#version 330\nin vec2 uv;", "#version 450\nlayout(location = 3) in vec2 uv;"]) {
    const shader = temporaryFile("lone.frag", `${head}\nout vec4 color;\nvoid main() { color = vec4(uv, 0, 1); }`);
    assertClose(pixelOf(await render(folder, shader, "--size", "4x2"), 0, 0), [32, 191, 0], "the top left pixel", 1);
    assert.equal((await shxlate(["diff", shader, "--size", "4x2"])).status, 0);
  }
});

drawingTest("a buffer adds up over --frames", async ({ folder }) => {
  const picture = await render(folder, "tests/runtime/feedback.json", "--size", "2x4", "--frames", "4");
  assert.deepEqual(pixelOf(picture, 0, 0), [4, 14, 6]);
});

drawingTest("diff measures, draws and fails above the tolerance", async ({ folder }) => {
  const [plain, marked, output] = [toy("uv, 0"), toy("uv, p.x < 1.0 ? 0.2 : 0.0"), join(folder, "diff.png")];
  const result = await shxlate(["diff", plain, marked, "--size", "10x4", "-o", output]);
  assert.deepEqual(
    [result.status, result.stdout],
    [1, "10.00% of pixels differ by more than 2/255; the largest error is 51/255\n"],
  );
  const picture = readPng(output);
  assert.deepEqual(
    [picture.width, pixelOf(picture, 0, 0)[2], pixelOf(picture, 10, 0)[2], pixelOf(picture, 20, 0)[0]],
    [30, 0, 51, 255],
  );
  assert.ok(pixelOf(picture, 21, 0)[0] < 64);
  assert.equal((await shxlate(["diff", plain, marked, "--size", "10x4", "--tolerance", "10"])).status, 0);
});

drawingTest("diff takes a picture, a converted file, a manifest, or one shader alone", async ({ folder }) => {
  const shader = toy("uv, sin(iTime)");
  const { manifest } = await convert(shader, "glsl", { folder });
  await render(folder, shader, "--size", "8x8", "--time", "1");
  for (const other of [["rendered.png"], [manifest.entry_points[0].file], ["toy.manifest.json"], []]) {
    const { status, stdout, stderr } = await shxlate([
      "diff",
      shader,
      ...other.map((it) => join(folder, it)),
      "--size",
      "8x8",
      "--time",
      "1",
    ]);
    assert.equal(status, 0, `${other}: ${stdout}${stderr}`);
  }
});

test("bad requests are refused before anything is written", async ({ folder }) => {
  const [shader, input] = [toy("uv, 0"), redOverBlue(folder)];
  const cases = [
    [["render", shader], 2, /needs -o/],
    [["render", shader, "-o", input, "--input", input], 2, /it is an input/],
    [["render", shader, "-o", input, "--size", "0x4"], 2, /--size takes/],
    [["render", shader, "-o", input, "--input", shader], 2, /as a PNG, JPEG/],
    [["render", toy("oops"), "-o", input], 1, /toy.glsl:1:\d+: error/],
    [["diff", input, writePng(join(folder, "small.png"), 1, 1, () => [0, 0, 0])], 1, /differ in size/],
  ];
  for (const [words, status, message] of cases) {
    const result = await shxlate(words);
    assert.equal(result.status, status, result.stderr);
    assert.match(result.stderr, message);
  }
  assert.deepEqual(pixelOf(readPng(input), 0, 0), [200, 0, 0]);
});
