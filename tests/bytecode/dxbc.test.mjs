// DXBC, converted and run by Dawn, must give what Wine's Direct3D 11 gives for the bytecode itself.
import assert from "node:assert/strict";
import { join } from "node:path";
import { assertClose, assertIncludes, assertSnapshot, convert, fxc, lookUp, run, temporaryFile, test, validate } from "../harness/index.mjs";
import { buildScene } from "../harness/scene.mjs";
import * as direct3d from "../harness/targets/hlsl.mjs";
import { SIZE, WINE, assertSamePicture, bytesOf, compile, numbers, withoutChunk, words } from "./support.mjs";

const floats = (count, seed, low, high) => bytesOf(Float32Array.from(numbers(count, seed, low, high)));
const texture = (size, seed) => [{ size, values: numbers(4 * size.reduce((a, b) => a * b), seed) }];
const valuesOf = (bytes) => new Float32Array(Uint8Array.from(bytes).buffer);

const GLOBALS = Buffer.concat([
  bytesOf(Float32Array.of(-1.25, 0.5, -0.75, 2, 0.375, -1.5, 2.25, 0.625)),
  words(3, -5, 7, -2, 3, 11, 6, 1000, 1, 0, 0, 0),
]);

/** Runs the original with the registers that its disassembly gives, and the conversion with the same inputs. */
async function runBoth(shaders, inputs, paths = Object.values(shaders).map(({ path }) => path)) {
  const output = await convert(paths, "wgsl");
  await validate(output);
  const scene = buildScene(output, { size: SIZE, ...inputs });
  const bindings = Object.values(shaders).map(({ disassembly }) => disassembly).join("");
  scene.resources = scene.resources.filter(({ members }) => !members?.[0].source);
  for (const resource of scene.resources)
    resource.binding = Number(/\d+$/.exec(resource.name) ?? new RegExp(`^// \\$?${resource.name} .* [a-z]+(\\d+) +\\d+ *$`, "m").exec(bindings)[1]);
  for (const [stage, bytecode] of Object.entries(shaders)) scene[stage].bytecode = bytecode;
  const theirs = await direct3d.run(scene);
  const ours = await run(output, { size: SIZE, ...inputs });
  theirs.targets.forEach((bytes, i) => assertSamePicture(ours.targets[i], valuesOf(bytes), `target ${i}`, 4e-3));
  return { output, ours, theirs };
}

const SCENE = Buffer.concat([floats(90, 1, -2, 2), words(5, 0, 2, 9, 0, 0), floats(16, 2)]);
[58, 66, 74].forEach((word, i) => SCENE.writeInt32LE(i - 1, 4 * word));

const PIXEL_SHADERS = {
  arithmetic: { bytes: { Globals: GLOBALS } },
  flow: { bytes: { Globals: GLOBALS } },
  constants: { bytes: { Scene: SCENE, Placed: floats(12, 3) } },
  textures: {
    samplers: { plain: { min_filter: "linear", mag_filter: "linear" } },
    textures: {
      image: texture([4, 4, 1], 1),
      layers: texture([2, 2, 2], 2),
      volume: texture([2, 2, 2], 3),
      sky: [{ size: [1, 1, 6], values: Array(6).fill([0.25, 0.5, 0.75, 1]).flat() }],
      numbers: [{ size: [2, 2, 1], values: Array.from({ length: 16 }, (_, i) => i) }],
    },
  },
};

for (const [name, inputs] of Object.entries(PIXEL_SHADERS))
  test(`${name}.hlsl draws the same as bytecode`, async () => {
    await runBoth({ fragment: await compile(`dxbc/${name}.hlsl`, "ps_5_0") }, inputs);
  }, WINE);

for (const [profile, flags] of [["ps_4_0", []], ["ps_5_0", ["-Od"]]])
  test(`flow.hlsl draws the same as ${profile} ${flags}`, async () => {
    await runBoth({ fragment: await compile("dxbc/flow.hlsl", profile, "main", flags) }, PIXEL_SHADERS.flow);
  }, WINE);

test("depth textures are compared", async () => {
  const output = await convert((await compile("dxbc/textures.hlsl", "ps_5_0", "compare")).path, "wgsl");
  const picture = await run(output, { textures: { shadow: [{ size: [2, 2], values: [0.1, 0.4, 0.7, 0.9] }] } });
  assertClose(picture.pixel(0, 0), [1, 0, 1, 0]);
}, WINE);

test("names, types and layouts come from RDEF, and the code has no casts", async () => {
  const { manifest, code } = await convert((await compile("dxbc/constants.hlsl", "ps_5_0")).path, "wgsl");
  const member = (name) => lookUp(manifest, `resources.Scene.members.${name}`);
  assertIncludes(member("bones"), { offset: 112, count: 2, stride: 48, vectors: 4, components: 3, component_stride: 16 }, "bones");
  assertIncludes(member("lights.members.kind"), { offset: 24, type: "i32" }, "kind");
  assertIncludes(member("after_weights"), { offset: 356 }, "after_weights");
  assert.doesNotMatch(code, /bitcast/);
  await assertSnapshot(code, join(import.meta.dirname, "dxbc/constants.wgsl.snap"));
}, WINE);

test("loops and types are recovered", async () => {
  const { code } = await convert((await compile("dxbc/flow.hlsl", "ps_5_0")).path, "wgsl");
  await assertSnapshot(code, join(import.meta.dirname, "dxbc/flow.wgsl.snap"));
}, WINE);

test("bytecode with no RDEF draws the same", async () => {
  const fragment = await compile("dxbc/constants.hlsl", "ps_5_0");
  const stripped = temporaryFile("stripped.dxbc", withoutChunk(fragment.bytes, "RDEF"));
  await runBoth({ fragment }, { bytes: { cb2: SCENE, cb0: floats(12, 3) } }, [stripped]);
}, WINE);

test("linked stages share their buffer and draw the same", async () => {
  const vertex = await compile("dxbc/stages.hlsl", "vs_5_0", "vertex");
  const fragment = await compile("dxbc/stages.hlsl", "ps_5_0");
  const paths = [temporaryFile("a.dxbc", vertex.bytes), temporaryFile("b.dxbc", fragment.bytes)];
  const { output } = await runBoth({ vertex, fragment }, { bytes: { Globals: GLOBALS.subarray(0, 16) } }, paths);
  assert.match(output.code, /= 1.0 \/ input.frag_coord.w/);
  assert.equal(output.manifest.resources.filter(({ name }) => name === "Globals").length, 1);

  const locations = async (path, side) => {
    const { manifest } = await convert(path, "wgsl");
    return manifest.entry_points[0][side].filter((varying) => "location" in varying).map(({ semantic, location }) => [semantic, location]);
  };
  assert.deepEqual(await locations(paths[0], "outputs"), await locations(paths[1], "inputs"));
}, WINE);

test("a compute shader writes the same buffers", async () => {
  const particles = floats(32, 4);
  for (let i = 0; i < 4; i++) particles.writeUInt32LE(i + 1, 32 * i + 12);
  const bytes = { particles, words: floats(8, 5), moved: Buffer.alloc(128), extremes: Buffer.alloc(8), totals: Buffer.alloc(52) };
  const { ours, theirs } = await runBoth({ compute: await compile("dxbc/compute.hlsl", "cs_5_0") }, { bytes, size: [2, 2] });
  for (const name of ["moved", "totals", "picture"])
    assert.deepEqual(Buffer.from(ours.bytes[name]), theirs.written[name], name);
  // Wine compares these without their sign.
  assertClose(ours.read("extremes"), [-3, 0]);
}, WINE);

test("every target takes bytecode", async () => {
  const { path } = await compile("dxbc/flow.hlsl", "ps_5_0");
  const inputs = { size: SIZE, ...PIXEL_SHADERS.flow };
  const expected = (await run(await convert(path, "wgsl"), inputs)).targets[0];
  for (const target of ["glsl", "essl300", "hlsl"])
    assertSamePicture((await run(await convert(path, target), inputs)).targets[0], expected, target, 1e-3);
}, WINE);

test("a pixel shader reads clip distances", async () => {
  const source = "../hlsl/stages/distances.hlsl";
  const [vertex, fragment] = [await compile(source, "vs_5_0", "vs"), await compile(source, "ps_5_0", "ps")];
  const paths = [temporaryFile("a.dxbc", vertex.bytes), temporaryFile("b.dxbc", fragment.bytes)];
  for (const target of ["wgsl", "glsl", "hlsl", "msl"]) assertClose((await run(await convert(paths, target))).pixel(1, 1), [2, 3, 4, 5], target);
}, WINE);

test("a precise position is invariant", async () => {
  const { code } = await convert((await compile("../hlsl/stages/precise.hlsl", "vs_5_0", "vs")).path, "wgsl");
  assert.match(code, /@invariant/);
}, WINE);

test("a pixel shader may have a memory barrier", async () => {
  const source = "RWBuffer<uint> b : register(u1); float4 main() : SV_Target { b[0] = 7; DeviceMemoryBarrier(); return b[1]; }";
  const { path } = await fxc(temporaryFile("fence.hlsl", source), "ps_5_0", "main");
  const output = await convert(path, "wgsl");
  assertClose((await run(output, { bytes: { b: words(0, 3) } })).pixel(0, 0), [3, 3, 3, 3]);
  await validate(await convert(path, "hlsl"));
}, WINE);

test("the clip distances of two registers make one array", async () => {
  const output = await convert((await compile("dxbc/clip.hlsl", "vs_5_0")).path, "glsl");
  await validate(output);
  const stores = [...output.code.matchAll(/gl_ClipDistance\[(\d)\] = .*\.(\w);/g)].map(([, index, axis]) => index + axis);
  assert.deepEqual(stores, ["0x", "1y", "2z"]);
}, WINE);

test("a bool in a structured buffer keeps its bits, which the code uses as a mask", async () => {
  const output = await convert((await compile("dxbc/flags.hlsl", "cs_5_0")).path, "wgsl");
  const result = await run(output, { set: { switches: [0xffffffff, 0, 0, 2] } });
  assert.deepEqual(result.read("switches").slice(0, 4), [0xffffffff, 1, 0xffffffff, 2]);
}, WINE);
