// One shader of each kind that `scan` finds, and a file with copies of them among other bytes.
import { closeSync, openSync, readFileSync, writeSync } from "node:fs";
import { createCipheriv } from "node:crypto";
import { succeed, temporaryFile } from "../harness/index.mjs";
import { compile, dxil, random } from "./support.mjs";

export const TEXTS = {
  glsl: "#version 300 es\nprecision highp float;\n// It's red.\nout vec4 color;\nvoid main() { color = vec4(1, 0, 0, 1); }\n",
  hlsl: "float4 tint;\nfloat4 shade(float2 uv : TEXCOORD0) : SV_Target { return tint * uv.x; }\n",
  wgsl: "@vertex fn place(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }\n",
  msl: "#include <metal_stdlib>\nusing namespace metal;\nkernel void fill(device uint *o [[buffer(0)]]) { o[0] = 1; }\n",
  arb: "!!ARBfp1.0\n# The END is below.\nMOV result.color, fragment.color;\nEND\n",
  nv: "!!VP1.0\nMOV o[HPOS], v[0];\nEND\n",
};

async function spirv() {
  const source = temporaryFile("a.comp", "#version 450\nvoid helper() {}\nvoid main() { helper(); }");
  await succeed("glslangValidator", ["-V", source, "-o", `${source}.spv`]);
  return readFileSync(`${source}.spv`);
}

/** Each has its `bytes`, and what `scan` must say of it. */
export async function samples() {
  const compiled = async (...job) => (await compile(...job)).bytes;
  const text = (kind, fields) => ({ bytes: Buffer.from(TEXTS[kind]), kind, ...fields });
  return [
    { bytes: await compiled("dxbc/constants.hlsl", "ps_5_0"), kind: "dxbc", stage: "fragment", version: "5.0", names: ["Placed", "Scene"] },
    { bytes: await compiled("dxbc/compute.hlsl", "cs_5_0"), kind: "dxbc", stage: "compute" },
    { bytes: dxil(), kind: "dxil", version: "6.0" },
    { bytes: await compiled("d3d9/shaders.hlsl", "vs_1_1", "vertex", ["-DMODEL=1"]), kind: "d3d9", stage: "vertex", version: "1.1" },
    { bytes: await compiled("d3d9/shaders.hlsl", "ps_2_0", "textures", ["-DMODEL=2"]), kind: "d3d9", names: ["image", "sky", "volume"] },
    { bytes: await compiled("d3d9/effect.fx", "fx_2_0", ""), kind: "effect", version: "fx_2_0", names: ["Textured", "Older"] },
    { bytes: await compiled("dxbc/effect.fx", "fx_4_0", ""), kind: "effect", version: "fx_4_0" },
    { bytes: await compiled("dxbc/effect.fx", "fx_5_0", ""), kind: "effect", version: "fx_5_0" },
    { bytes: await spirv(), kind: "spirv", stage: "compute", version: "1.0", names: ["main"] },
    text("glsl", { stage: "fragment", version: "300 es" }),
    text("hlsl", { stage: "fragment", names: ["shade"] }),
    text("wgsl", { stage: "vertex", names: ["place"] }),
    text("msl", { stage: "compute", names: ["fill"] }),
    text("arb", { stage: "fragment", version: "1.0" }),
    text("nv", { stage: "vertex" }),
  ];
}

const DECOYS = Buffer.from("DXBC\0\x03\x02\x23\x07\0\0\x01\0\0\x03\xff\xff\xff\xff\0\0\x01\x09\xff\xfe\0!!ARBvp1.0\0void main(\0x : SV_Target\0", "latin1");

/** Writes `count` shaders at odd offsets among random bytes and marks that lead to none. Gives what `scan` must find. */
export function plant(path, shaders, count, size) {
  const noise = createCipheriv("aes-128-ctr", Buffer.alloc(16), Buffer.alloc(16));
  const next = random(5);
  const file = openSync(path, "w");
  const expected = [];
  for (let i = 0, offset = 0; i < count; i++) {
    const { bytes, ...fields } = shaders[i % shaders.length];
    const gap = Math.max(Math.floor(((i + 1) * size) / count - offset - next() * 999), 1);
    offset += writeSync(file, Buffer.concat([DECOYS, noise.update(Buffer.alloc(gap)), Buffer.alloc(1)]));
    expected.push({ offset, size: bytes.length, ...fields });
    offset += writeSync(file, Buffer.concat([bytes, Buffer.alloc(1)]));
  }
  closeSync(file);
  return expected;
}
