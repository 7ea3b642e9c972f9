import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { TOOLS, assertClose, convert, run as draw, succeed, test } from "../harness/index.mjs";
import { assertDone, assertRefused, pixelShader, project } from "./support.mjs";

const SHADER = `cbuffer Inputs { float3 tint; float gain; };
float4 main(float4 position : SV_Position) : SV_Target { return float4(tint * gain, position.y); }`;

test("SPIR-V passes spirv-val, and draws the same when it is read back", async ({ folder }) => {
  project(folder, { "a.hlsl": SHADER });
  const { folder: written, manifest } = await convert(join(folder, "a.hlsl"), "spirv");
  const path = join(written, manifest.entry_points[0].file);
  await succeed("spirv-val", [path]);
  const result = await draw(await convert(path, "wgsl"), { set: { tint: [1, 2, 3], gain: 2 } });
  assertClose(result.pixel(0, 1), [2, 4, 6, 1.5]);
});

test("SPIR-V converts where a loop with an effect in its condition stores to a component in its step", async ({ folder }) => {
  project(folder, {
    "a.frag": `#version 450
layout(location = 0) out vec4 colour;
vec4 sum(float by) { vec4 total = vec4(0); for (int i = 0; i++ < 3; total.xy += by) continue; return total; }
vec4 twice() { vec4 total = sum(1); for (int i = 0; i++ < 2; total[i + 1] += i) continue; return total; }
void main() { colour = twice() + sum(gl_FragCoord.x); }`,
  });
  await succeed("glslangValidator", ["-V", "a.frag", "-o", "a.spv"], { cwd: folder });
  assertClose((await draw(await convert(join(folder, "a.spv"), "wgsl"), {})).pixel(0, 0), [4.5, 4.5, 1, 2]);
});

test("--validate names its checker, and fails on a rejection or with no checker", async ({ folder }) => {
  const run = project(folder, { "a.hlsl": pixelShader(), "bin/dxc": '#!/bin/sh\necho "no: $1 $2 $3 $4"; exit 1' });
  chmodSync(join(folder, "bin/dxc"), 0o755);
  const { stderr } = await run("a.hlsl -t wgsl,essl300,spirv --validate -o out/", { env: { PATH: `${TOOLS}/bin:${process.env.PATH}` } });
  assert.deepEqual(stderr.match(/\S+(?= accepts)/g), ["naga", "glslangValidator", "spirv-val"]);
  const env = { PATH: join(folder, "bin") };
  await assertRefused(run("a.hlsl -t hlsl --validate", { env }), 1, /dxc rejects .*no: -T ps_6_0 -E main/);
  await assertRefused(run("a.hlsl -t msl --validate", { env }), 1, /not validated: there is no xcrun or metal on the PATH/);
  await assertRefused(run("a.hlsl -t spirv", { env }), 1, /no glslangValidator or glslang on the PATH/);
  await assertRefused(run("out/spirv/a.frag.spv -t wgsl", { env }), 1, /no spirv-cross on the PATH/);
  await assertDone(run("a.hlsl -t vulkan", { env }));
});
