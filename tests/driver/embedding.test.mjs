import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { succeed, test } from "../harness/index.mjs";
import { assertDone, assertRefused, contents, pixelShader, project } from "./support.mjs";

// The offsets are those of FXC's packing rules.
const SHADER = String.raw`// "quoted" \ ??/ é ${"`${x}`"}
struct Light { float3 color; float range; float2 cone; };
cbuffer Scene : register(b2) {
    float weights[3];       // 0, 16, 32
    float near;             // 36
    float3x3 normals;       // 48, a register for each column
    bool enabled;           // 92
    Light lights[2];        // 96, 128
    row_major float2x3 uv;  // 160
    int2 steps[2];          // 192, 208
};
float4 main() : SV_Target {
    return weights[2] + near + normals[1][2] + enabled + lights[1].cone.y + uv[1][2] + steps[1].y;
}`;
const PLACES = { 32: 1, 36: 2, 84: 3, 148: 5, 184: 6 };

function assertFilled(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (const [offset, value] of Object.entries(PLACES)) assert.equal(view.getFloat32(offset, true), value, offset);
  assert.deepEqual([bytes.length, view.getUint32(92, true), view.getInt32(212, true)], [224, 1, -7]);
}

test("a header compiles as C and as C++, holds the code, and lays out the buffer", async ({ folder }) => {
  const run = project(folder, {
    "3d.hlsl": SHADER,
    "main.c": `#include "3d.h"\n#include "3d.h"\n#include "long.h"\n#include <stdio.h>
static_assert(n3d_hlsl_Scene_binding == 2, "kept");
int main(void) {
    static n3d_Scene s;
    s.weights[8] = 1, s.near_ = 2, s.normals[9] = 3, s.enabled = 1, s.lights[1].cone[1] = 5, s.uv[1][2] = 6, s.steps[1][1] = -7;
    fwrite(&s, sizeof s, 1, stdout);
    fputs(n3d_wgsl, stdout), fputs(n3d_msl, stdout), fputs(long_wgsl, stdout);
}`,
    "long.hlsl": `${"// é, at length\n".repeat(5000)}${pixelShader()}`,
  });
  await assertDone(run("3d.hlsl -t wgsl,msl,hlsl --header 3d.h -o out/"));
  await assertDone(run("long.hlsl -t wgsl --header long.h -o long.wgsl"));
  const files = contents(folder);
  for (const language of [["-std=c11"], ["-xc++", "-std=c++11"]]) {
    await succeed("clang", [...language, "-Wall", "-Wextra", "-Werror", "main.c"], { cwd: folder });
    const { stdout } = await succeed("./a.out", [], { cwd: folder, encoding: null });
    assertFilled(stdout.subarray(0, 224));
    const code = ["out/wgsl/3d.wgsl", "out/msl/3d.metal", "long.wgsl"].map((name) => files[name]);
    assert.equal(stdout.subarray(224).toString(), code.join(""));
  }
});

test("a TypeScript module passes the strict checks, and writes the buffer", async ({ folder }) => {
  await assertDone(project(folder, { "a.hlsl": SHADER })("a.hlsl -t wgsl --module a.mts -o a.wgsl"));
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const compilerOptions = { strict: true, noUncheckedIndexedAccess: true, lib: ["es5"], types: [], target: "es2020" };
  project(folder, { "tsconfig.json": JSON.stringify({ compilerOptions }) });
  await succeed("node", [compiler], { cwd: folder });
  const module = await import(join(folder, "a.mjs"));
  assert.equal(module.code.wgsl["a.wgsl"], readFileSync(join(folder, "a.wgsl"), "utf8"));
  assert.deepEqual(module.bindings.wgsl.Scene, { group: 0, binding: 2 });
  const bytes = new Uint8Array(module.size_Scene);
  module.write_Scene(new DataView(bytes.buffer), {
    weights: [0, 0, 1],
    near_: 2,
    normals: [0, 0, 0, 0, 0, 3],
    enabled: true,
    lights: [{}, { cone: [0, 5] }],
    uv: [0, 0, 0, 0, 0, 6],
    steps: [0, 0, 0, -7],
  });
  assertFilled(bytes);
});

test("bindings are kept, shifted or named, and never shared", async ({ folder }) => {
  const run = project(folder, {
    "a.hlsl": `Texture2D image : register(t1); SamplerState linear_ : register(s3);\n${pixelShader("image.Sample(linear_, 0)")}`,
  });
  const slots = async (flags) => {
    await assertDone(run(`a.hlsl -t wgsl --manifest m.json ${flags}`.trim()));
    return JSON.parse(contents(folder)["m.json"]).resources.map(({ group, binding }) => `${group}:${binding}`).join();
  };
  assert.equal(await slots(""), "0:1,0:3");
  assert.equal(await slots("--shift t=16 --shift s=32"), "0:17,0:35");
  assert.equal(await slots("--bind image=2:5"), "2:5,0:3");
  await assertRefused(run("a.hlsl -t wgsl --bind image=4 --bind linear_=4"), 1, /image.*linear_|linear_.*image/);
});
