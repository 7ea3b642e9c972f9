import assert from "node:assert/strict";
import { convert, shxlate, temporaryFile, test } from "../harness/index.mjs";

const SOURCE = `
cbuffer Frame : register(b0) { float2 uv; };
Texture2D albedo : register(t0);
Texture2D detail : register(t3, space6);
SamplerState smooth : register(s0);
float4 main() : SV_Target { return albedo.Sample(smooth, uv) * detail.Sample(smooth, uv); }`;

async function slots(source, target, flags = []) {
  const { manifest } = await convert(temporaryFile("bound.hlsl", source), target, { flags });
  return manifest.resources.map(({ name, group, binding }) => `${name} ${group}:${binding}`).join(", ");
}

test("a register is kept where it is free, and a space that the target lacks is folded", async () => {
  assert.equal(await slots(SOURCE, "wgsl"), "Frame 0:0, albedo 0:1, detail 3:3, smooth 0:2");
  assert.equal(await slots(SOURCE, "hlsl"), "Frame 0:0, albedo 0:0, detail 0:3, smooth 0:0");
  assert.equal(await slots(SOURCE, "msl"), "Frame 0:0, albedo 0:0, detail 0:3, smooth 0:0");
});

test("registers are shifted by class, and a name overrides them", async () => {
  const flags = ["--shift", "t=10", "--shift", "s=20", "--bind", "detail=1:5"];
  assert.equal(await slots(SOURCE, "wgsl", flags), "Frame 0:0, albedo 0:10, detail 1:5, smooth 0:20");
});

test("two names on one slot are an error", async () => {
  const flags = ["--bind", "albedo=4", "--bind", "smooth=4"];
  const { status, stderr } = await shxlate([temporaryFile("bound.hlsl", SOURCE), "-t", "wgsl", ...flags]);
  assert.equal(status, 1);
  assert.match(stderr, /'albedo' and 'smooth' are both bound to 0:4/);
});

/** A module with `count` samplers for each of its entry points. */
function withSamplers(entries, count) {
  const entry = (name) => {
    const names = Array.from({ length: count }, (_, i) => `${name}${i}`);
    const sum = names.map((sampler) => `image.Sample(${sampler}, 0.5)`).join(" + ");
    return `SamplerState ${names.join(", ")};\n[shader("pixel")] float4 ${name}() : SV_Target { return ${sum}; }`;
  };
  return temporaryFile("many.hlsl", `Texture2D image;\n${entries.map(entry).join("\n")}`);
}

test("entry points share registers only when there are too few, and never within one", async () => {
  const { manifest } = await convert(withSamplers(["first", "second"], 12), "hlsl");
  for (const entry of manifest.entry_points) {
    const samplers = entry.resources.map((index) => manifest.resources[index]).filter(({ kind }) => kind === "sampler");
    assert.equal(new Set(samplers.map(({ binding }) => binding).filter((binding) => binding < 16)).size, 12);
  }
  assert.match((await shxlate([withSamplers(["only"], 17), "-t", "hlsl"])).stderr, /no slot is left for 'only16'/);
});

test("WebGPU's limits are raised only for what one entry point uses", async () => {
  assert.equal((await convert(withSamplers(["first", "second"], 12), "wgsl")).manifest.limits, undefined);
  assert.deepEqual((await convert(withSamplers(["only"], 17), "wgsl")).manifest.limits, { maxSamplersPerShaderStage: 17 });
});
