// Direct3D 9 bytecode, converted and run by Dawn, must draw what Wine's Direct3D 9 draws with the bytecode itself.
import assert from "node:assert/strict";
import { join } from "node:path";
import { assertClose, assertIncludes, assertSnapshot, convert, lookUp, run, temporaryFile, test, validate } from "../harness/index.mjs";
import { wineWorker } from "../harness/wine.mjs";
import { SIZE, WINE, assemble, assertSamePicture, bytesOf, compile, numbers, words } from "./support.mjs";

const direct3d = wineWorker("Direct3D 9", new URL("../harness/workers/d3d9.c", import.meta.url), { libraries: ["-ld3d9"] });

const FLOATS = bytesOf(Float32Array.from(numbers(4 * 32, 1, -1.5, 1.5)));
const INTEGERS = words(3, 0, 1, 0, 2, 1, 2, 0);
const BOOLEANS = [1, 0];
const BUMP = [0.25, -0.125, 0.0625, 0.5];
const LUMINANCE = [0.5, 0.25];
// The triangle reaches past the target, so that the half-pixel shift uncovers nothing.
const ATTRIBUTES = {
  POSITION0: { usage: 0, values: [-3, 3, 0.5, 1, 7, 3, 0.5, 1, -3, -7, 0.5, 1] },
  TEXCOORD0: { usage: 5, values: [-0.45, -0.45, 0.25, 1, 2.05, -0.45, 0.5, 1, -0.45, 2.05, 0.75, 1] },
};
const TEXTURES = { "2d": { kind: 3, side: 2, depth: 1 }, "3d": { kind: 4, side: 2, depth: 2 }, cube: { kind: 5, side: 1, depth: 6 } };

const hex = (bytes) => bytes.toString("hex");
const floatBits = (value) => bytesOf(Float32Array.of(value)).readUInt32LE();
const slotOf = (name, shader) => Number((/s(\d+)$/.exec(name) ?? new RegExp(`// +${name} +s(\\d+)`).exec(shader.disassembly))[1]);

/** Gives both the same registers, whatever their names, and compares the pictures. */
async function assertDrawsTheSame(vertex, fragment, { flags = [], states = {}, set = {}, target = "wgsl" } = {}) {
  const output = await convert([temporaryFile("a.vso", vertex.bytes), temporaryFile("b.pso", fragment.bytes)], target, { flags });
  await validate(output);
  const commands = [["vertex", hex(vertex.bytes), "fragment", hex(fragment.bytes)], ["constants", hex(FLOATS), hex(INTEGERS), hex(words(...BOOLEANS))]];
  const inputs = { size: SIZE, set: { ...set }, bytes: {}, textures: {}, attributes: {}, samplers: { "*": { min_filter: "linear", mag_filter: "linear" } } };
  const registers = { Constants: FLOATS, Integers: INTEGERS, Booleans: words(...BOOLEANS.flatMap((value) => [value, 0, 0, 0])) };
  for (const { name, kind, view_dimension: view = "2d", members } of output.manifest.resources) {
    if (name.replace(/^(Vertex|Pixel)/, "") in registers) inputs.bytes[name] = registers[name.replace(/^(Vertex|Pixel)/, "")];
    if (name === "TextureStages") for (const member of members) inputs.set[member.name] = member.components === 4 ? BUMP : LUMINANCE;
    if (kind !== "texture") continue;
    const { kind: type, side, depth } = TEXTURES[view];
    const slot = slotOf(name, fragment);
    const values = view === "cube" ? Array(6).fill(numbers(4, 9)).flat() : numbers(4 * side * side * depth, slot + 2);
    inputs.textures[name] = [{ size: [side, side, depth], values }];
    commands.push(["texture", slot + (name.startsWith("vertex_") ? 257 : 0), type, side, hex(bytesOf(Float32Array.from(values)))]);
  }
  for (let stage = 0; stage < 4; stage++)
    [7, 8, 9, 10, 22, 23].forEach((state, i) => commands.push(["stage", stage, state, floatBits([...BUMP, ...LUMINANCE][i])]));
  for (const [state, value] of Object.entries(states)) commands.push(["state", state, value]);
  for (const [semantic, { usage, values }] of Object.entries(ATTRIBUTES)) {
    inputs.attributes[semantic] = values;
    commands.push(["attribute", usage, 0, hex(bytesOf(Float32Array.from(values)))]);
  }
  const answer = await direct3d.ask([...commands, "draw", SIZE].flat().join(" "));
  let theirs = new Float32Array(Uint8Array.from(Buffer.from(answer, "hex")).buffer);
  // Wine leaves this clamp to the target's format.
  if (fragment.bytes[1] === 1) theirs = theirs.map((value) => Math.min(Math.max(value, 0), 1));
  assertSamePicture((await run(output, inputs)).targets[0], theirs, "the picture", 0.02);
  return output;
}

const shader = (entry, profile) => compile("d3d9/shaders.hlsl", profile, entry, [`-DMODEL=${profile[3]}`]);
const COMPILED = [
  ["vs_1_1", "ps_2_0", "arithmetic"],
  ["vs_2_0", "ps_2_0", "textures"],
  ["vs_2_a", "ps_2_a", "arithmetic"],
  ["vs_3_0", "ps_3_0", "arithmetic"],
  ["vs_3_0", "ps_3_0", "flow"],
  ["vs_3_0", "ps_3_0", "indexed"],
];

for (const [vertexProfile, profile, entry] of COMPILED)
  test(`${vertexProfile} and ${profile} ${entry} draw the same`, async () => {
    await assertDrawsTheSame(await shader("vertex", vertexProfile), await shader(entry, profile));
  }, WINE);

test("linked stages meet in HLSL, where their order counts", async () => {
  await assertDrawsTheSame(await shader("vertex", "vs_2_0"), await shader("arithmetic", "ps_2_0"), { target: "hlsl" });
}, WINE);

const PLAIN_VERTEX = `vs_1_1; dcl_position v0; dcl_texcoord v1; mov oPos, v0; mov oT0, v1; mad oT1, v1.yxzw, c0, c0.wzyx; mov oT2, v1.zxyw;
  add oT3, v1, c2; mov oD0, v1; mul oD1, v1.yxwz, c3; mov oFog, v1.x`;

// What only assembly has. A semicolon stands for a line end.
const ASSEMBLED = {
  "matrices and loops": [
    `vs_3_0; dcl_position v0; dcl_texcoord v1; dcl_2d s0; dcl_position o0; dcl_texcoord0 o1; dcl_texcoord1 o2.xy; dcl_texcoord2 o3.zw;
     def c5, 0.5, 2, -1, 0; def c6, 3, 4, 5, 6; defi i2, 2, 4, 1, 0; mov o0, v0; m4x4 r0, v1, c0; m4x3 r1.xyz, v1, c1; add r0.xyz, r0, r1;
     m3x4 r1, v1, c0; add r0, r0, r1; m3x3 r1.xyz, v1, c2; m3x2 r1.xy, v1, c3; add r0, r0, r1;
     loop aL, i2; add r0, r0, c0[aL]; endloop; loop aL, i1; add r0, r0, c1[aL]; sub r0.w, r0, c6; break_gt r0.y, c6.w; endloop;
     expp r1.x, v1.x; logp r1.y, c6.y; sgn r1.zw, v1.xxxy, r2, r3; texldl r2, v1, s0; add r0, r0, r2; mov o1, r0; mov o2.xy, r1; mov o3.zw, r1`,
    `ps_3_0; dcl_texcoord0 v0; dcl_texcoord1 v1.xy; dcl_texcoord2 v2.zw; def c9, 0.125, 0, 0, 0; mul r0, v0, c9.x; add r0.xy, r0, v1; add r0.zw, r0, v2;
     rep i0; if_lt r0.x, c9.x; break; endif; mul r0, r0, c9.x; endrep; mov oC0, r0`,
  ],
  "ps_1_1 modifiers and pairs": [
    PLAIN_VERTEX,
    `ps_1_1; def c4, 0.5, 0.25, 1, 0.75; tex t0; texcoord t1; mad_x2 r0, t0_bx2, c0, t1_bias; lrp_d2 r1, v0, 1-t0, c4; dp3_sat r1.rgb, r1, v1; +mov r1.a, r1.b;
     add_x4 r0, r0, r1; cnd r1, r0.a, t0, v0; mad r0, r0, c4, r1`,
  ],
  "ps_1_1 bump mapping": [PLAIN_VERTEX, "ps_1_1; tex t0; texreg2ar t1, t0; texbem t2, t0; texbeml t3, t0; add_d2 r0, t1, t2; lrp r0, v0, r0, t3"],
  "ps_1_3 matrices": [PLAIN_VERTEX, "ps_1_3; tex t0; texm3x2pad t1, t0_bx2; texm3x2tex t2, t0_bx2; texreg2gb t3, t0; cmp r0, v0_bias, t2, t3"],
  "ps_1_3 products": [PLAIN_VERTEX, "ps_1_3; tex t0; texm3x3pad t1, t0; texm3x3pad t2, t0; texm3x3 t3, t0; mov_d2 r0, t3"],
  "ps_1_3 lookups": [PLAIN_VERTEX, "ps_1_3; tex t0; texdp3 t1, t0; texdp3tex t2, t0; texreg2rgb t3, t0; lrp r0, t1, t2, t3"],
  "ps_1_3 reflection": [PLAIN_VERTEX, "ps_1_3; tex t0; texm3x3pad t1, t0; texm3x3pad t2, t0; texm3x3vspec t3, t0; mul r0, t3, v0"],
  "ps_1_1 texkill": [PLAIN_VERTEX.replace("mov oPos", "def c2, -0.31, 0, 0, 0; mov oPos"), "ps_1_1; texkill t3; mov r0, v0"],
  "ps_1_4 phases": [
    PLAIN_VERTEX,
    "ps_1_4; texld r0, t0; texcrd r1.xyz, t1; texcrd r3.xy, t3_dw.xyw; bem r2.xy, r1, r0; mov r2.z, c0; phase; texld r1, r2; dp4_d4 r2, r1, v0; mad r0, r1_x2, c1, r2; add r0.xy, r0, r3",
  ],
};

const assembleLines = (text) => assemble(text.replaceAll(";", "\n"));

for (const [name, stages] of Object.entries(ASSEMBLED))
  test(`${name} draw the same`, async () => {
    await assertDrawsTheSame(await assembleLines(stages[0]), await assembleLines(stages[1]));
  }, WINE);

test("a register that is read before its first store is declared before that read", async () => {
  const { path } = await assembleLines(`ps_3_0; dcl_texcoord0 v0; def c1, 1, 2, 3, 4; mov r0.yz, c1; mov r2, c1; dp3 r1.xy, r0, v0;
    if b0; mov r0.x, c1; mov r1.y, c1; endif; mad r2.x, r1.x, r1.x, r0.x; mov r2.y, r1.y; mov oC0, r2`);
  assertClose((await run(await convert(path, "wgsl"), { varyings: { TEXCOORD0: [5, 6, 7, 8] } })).pixel(0, 0), [1089, 33, 3, 4]);
}, WINE);

// Wine has no predicates, and its subroutines do not work.
test("predicates guard instructions, branches and loops", async () => {
  const { path } = await assembleLines(`ps_3_0; def c1, 1, 2, 3, 4; def c2, 2.5, 10, 0, 0; defi i0, 9, 0, 0, 0; mov r0, c1; setp_gt p0, r0, c2.x;
    (p0) add r0, r0, c2.y; (!p0.x) mov r0.y, -r0; if !p0.y; rep i0; add r0.x, r0, c1; setp_ge p0.x, r0.x, c1.w; breakp p0.x; endrep; endif; mov oC0, r0`);
  assertClose((await run(await convert(path, "wgsl"))).pixel(0, 0), [4, -2, 13, 14]);
}, WINE);

test("a projection by zero gives 1", async () => {
  const { path } = await assembleLines("ps_1_4; def c0, 0, 0, 0, 0; texcrd r0.xy, t0_dw.xyw; mov_d2 r0.xy, r0; mov r0.zw, c0");
  const output = await convert(path, "wgsl");
  assertClose((await run(output, { varyings: { TEXCOORD0: [-1, 0, 0, 0] } })).pixel(0, 0), [0.5, 0.5, 0, 0]);
}, WINE);

test("subroutines run where they are called", async () => {
  const { path } = await assembleLines(`ps_3_0; def c1, 1, 2, 3, 4; defb b1, true; mov r0, c1; call l0; callnz l1, b0; callnz l1, b1; mov oC0, r0; ret;
    label l0; call l1; add r0, r0, r0; ret; label l1; add r0, r0, c1.x; ret`);
  assertClose((await run(await convert(path, "wgsl"))).pixel(0, 0), [5, 7, 9, 11]);
}, WINE);

test("the alpha test and fog are those of the fixed pipeline", async () => {
  const [vertex, fragment] = [await assembleLines(PLAIN_VERTEX), await assembleLines("ps_2_0; dcl t0; mov_sat r0, t0.wzyx; mov oC0, r0")];
  const fog = { 28: 1, 34: 0xff804020 };
  const fog_color = [0x80 / 255, 0x40 / 255, 0x20 / 255];
  await assertDrawsTheSame(vertex, fragment, {
    flags: ["--alpha-test", "greater", "--fog", "vertex"],
    states: { 15: 1, 24: 100, 25: 5, ...fog },
    set: { alpha_reference: 100, fog_color },
  });
  const { manifest } = await convert(fragment.path, "wgsl", { flags: ["--fog", "linear"] });
  assert.deepEqual(lookUp(manifest, "resources.FixedFunction.members").map(({ name }) => name), ["fog_color", "fog_start", "fog_end"]);
}, WINE);

test("names come from CTAB, and registers keep their places", async () => {
  const { disassembly, path } = await shader("vertex", "vs_3_0");
  const { manifest, code } = await convert(path, "wgsl");
  for (const name of ["a", "table", "full", "narrow", "rows", "lights"]) {
    const register = Number(new RegExp(`// +${name} +c(\\d+)`).exec(disassembly)[1]);
    assertIncludes(lookUp(manifest, `resources.VertexConstants.members.${name}`), { offset: 16 * register }, name);
  }
  assertIncludes(lookUp(manifest, "resources.VertexConstants.members.narrow"), { vectors: 4, components: 3, component_stride: 16 }, "narrow");
  await assertSnapshot(code, join(import.meta.dirname, "d3d9/vertex.wgsl.snap"));
}, WINE);

test("Direct3D 8 bytecode needs no declarations", async () => {
  const bytes = words(0xfffe0101, 1, 0xc00f0000, 0x90e40000, 1, 0xe00f0000, 0x90e40007, 0xffff);
  const { manifest } = await convert(temporaryFile("old.vso", bytes), "wgsl");
  assertIncludes(manifest.entry_points[0].inputs, [{ semantic: "POSITION0", location: 0 }, { semantic: "TEXCOORD0", location: 7 }], "the inputs");
});

test("a compiled effect has its passes, states and preshaders", async () => {
  const output = await convert((await compile("d3d9/effect.fx", "fx_2_0", "")).path, "wgsl");
  await validate(output);
  const { manifest, stderr } = output;
  const [textured, older] = manifest.techniques;
  assertIncludes(textured, { name: "Textured", annotations: { Note: "first" } }, "the technique");
  assertIncludes(textured.passes[0].targets[0].blend.color, { src_factor: "src-alpha", dst_factor: "one-minus-src-alpha" }, "the blend");
  assert.notEqual(older.passes[0].fragment, older.passes[1].fragment);
  assert.match(stderr, /the host computes a pass's index into variants/);
  assertIncludes(lookUp(manifest, "resources.VertexConstants.members.transform"), { source: "semantic.WORLDVIEWPROJECTION" }, "transform");
  assertIncludes(lookUp(manifest, "resources.PixelParameters.members.tint"), { annotations: { UIName: "Tint", UIMax: 2 }, default: [1, 0.5, 0.25, 1] }, "tint");
  assertIncludes(lookUp(manifest, "resources.picture_sampler.sampler"), { min_filter: "linear", address_mode_v: "repeat" }, "the sampler");

  const set = { transform: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], pick: 2, invert: 1 };
  const textures = { picture: [{ size: [1, 1], values: [0.5, 1, 0.25, 1] }] };
  const color = [1, 0.5, 0.25, 1].map((tint, i) => textures.picture[0].values[i] * (tint * Math.sin(0.5) + 1));
  [1, 2, 2].forEach((axis, i) => (color[i] += (axis / 3) * 0.75 + axis / 3 + Math.SQRT2));
  for (const pass of [0, 1]) {
    const picture = await run(output, { pass, set, textures, attributes: { POSITION0: ATTRIBUTES.POSITION0.values } });
    assertClose(picture.pixel(1, 1), color.map((value) => 1 - value));
  }
}, WINE);

for (const profile of ["fx_4_0", "fx_4_1", "fx_5_0"])
  test(`an ${profile} effect blends each target as its source does`, async () => {
    const source = "../hlsl/effects/blend_targets.fx";
    const compiled = await convert((await compile(source, profile, "")).path, "wgsl");
    const [ours, written] = [compiled, await convert(join(import.meta.dirname, source), "wgsl")].map(({ manifest }) => manifest.techniques[0].passes);
    for (const key of ["targets", "other_state"]) assert.deepEqual(ours.map((pass) => pass[key]), written.map((pass) => pass[key]));
  }, WINE);

for (const profile of ["fx_4_0", "fx_5_0"])
  test(`an ${profile} effect has its passes and states`, async () => {
    const output = await convert((await compile("dxbc/effect.fx", profile, "")).path, "wgsl");
    await validate(output);
    const { manifest } = output;
    const [first, second] = manifest.techniques[0].passes;
    assertIncludes(first, { name: "First", cull_mode: "front", depth: { compare: "greater" }, targets: [{ blend: { color: { src_factor: "src-alpha" } } }] }, "the pass");
    assert.equal(second.cull_mode, "front");
    assertIncludes(lookUp(manifest, "resources.Look.members.tint"), { source: "semantic.DIFFUSE", annotations: { order: 2, label: "Tint" } }, "tint");
    assertIncludes(lookUp(manifest, "resources.smooth.sampler"), { mag_filter: "linear", address_mode_u: "repeat" }, "the sampler");
    const inputs = { textures: { image: [{ size: [1, 1], values: [1, 2, 3, 4] }] }, attributes: { POSITION0: ATTRIBUTES.POSITION0.values } };
    assertClose((await run(output, { pass: 1, ...inputs })).pixel(1, 1), [1, 1, 0.75, 4]);
  }, WINE);
