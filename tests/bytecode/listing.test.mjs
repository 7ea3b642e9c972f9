// The disassembly, and what becomes of bytecode that is broken or not supported.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fxc, shxlate, temporaryFile, test } from "../harness/index.mjs";
import { WINE, compile, dxil, random } from "./support.mjs";

const SHADERS = [
  ...["arithmetic", "flow", "constants", "textures", "stages"].map((name) => [`dxbc/${name}.hlsl`, "ps_5_0"]),
  ["dxbc/compute.hlsl", "cs_5_0"],
  ["d3d9/shaders.hlsl", "vs_1_1", "vertex", ["-DMODEL=1"]],
  ["d3d9/shaders.hlsl", "vs_3_0", "vertex", ["-DMODEL=3"]],
  ["d3d9/shaders.hlsl", "ps_2_0", "textures", ["-DMODEL=2"]],
  ["d3d9/shaders.hlsl", "ps_3_0", "flow", ["-DMODEL=3"]],
];

/** Instructions alone. FXC rounds literals and picks their form in its own way, so their values are left out. */
function instructions(disassembly) {
  const lines = disassembly.replace(/dcl_immediateConstantBuffer[^]*?} }/, "").split("\n");
  const plain = lines.map((line) => line.trim().toLowerCase().replace(/l\([^)]*\)/g, "l()").replace(/^(def c\d+),.*/, "$1"));
  return plain.filter((line) => line && !line.startsWith("//"));
}

test("the disassembly agrees with FXC's", async () => {
  for (const job of SHADERS) {
    const { path, disassembly } = await compile(...job);
    assert.deepEqual(instructions((await shxlate([path, "-t", "asm"])).stdout), instructions(disassembly), job.join(" "));
  }
}, WINE);

test("the disassembly has layouts, bindings, signatures and statistics", async () => {
  const { stdout } = await shxlate([(await compile(...SHADERS[2])).path, "-t", "asm"]);
  for (const line of [/112 {2}float4x3 bones\[2\]/, /b2 +Scene +cbuffer/, /SV_Target +0 {2}float {2}o0.xyzw/, /l\(0, 0, 1.0, 2.0\)/, /41 instructions: 40 arithmetic/])
    assert.match(stdout, line);
}, WINE);

async function assertRefused(path, message) {
  const { status, stderr } = await shxlate([path, "-t", "wgsl"]);
  assert.match(stderr, message);
  assert.equal(status, 1);
}

test("what has no translation is refused with the reason", async () => {
  const hlsl = (text, profile) => fxc(temporaryFile("a.hlsl", text), profile, "main");
  await assertRefused(temporaryFile("a.dxil", dxil()), /DXIL \(shader model 6.0\) is not supported; convert the HLSL source/);
  const geometry = await hlsl("struct V { float4 p : SV_Position; }; [maxvertexcount(1)] void main(point V v[1], inout PointStream<V> s) { s.Append(v[0]); }", "gs_5_0");
  await assertRefused(geometry.path, /geometry shaders are not supported/);
  assert.deepEqual(instructions((await shxlate([geometry.path, "-t", "asm"])).stdout), instructions(geometry.disassembly));
  await assertRefused((await hlsl("double d; float4 main() : SV_Target { return d * d; }", "ps_5_0")).path, /:\+0x\w+: error: cannot translate 'dmul'/);
}, WINE);

test("truncated bytecode is an error, and corrupt bytecode never crashes", async ({ folder }) => {
  const next = random(1);
  const effects = [["d3d9/effect.fx", "fx_2_0", ""], ["dxbc/effect.fx", "fx_5_0", ""]];
  for (const kind of ["cut", "changed"]) mkdirSync(join(folder, kind));
  let count = 0;
  for (const job of [...SHADERS, ...effects]) {
    const { bytes } = await compile(...job);
    for (let i = 0; i < 25; i++, count++) {
      writeFileSync(join(folder, "cut", `${count}.cso`), bytes.subarray(0, 4 + Math.floor(next() * (bytes.length - 4))));
      const changed = Buffer.from(bytes);
      changed[Math.floor(next() * bytes.length)] ^= 1 << Math.floor(next() * 8);
      writeFileSync(join(folder, "changed", `${count}.cso`), changed);
    }
  }
  const { stderr } = await shxlate([join(folder, "cut"), "-t", "wgsl", "-o", join(folder, "out/")]);
  assert.equal(stderr.match(/error: .*truncated/g).length, count);
  const changed = await shxlate([join(folder, "changed"), "-t", "wgsl,asm", "-o", join(folder, "out/")]);
  assert.doesNotMatch(changed.stderr, /internal/);
  assert.equal(changed.status, 1);
}, WINE);
