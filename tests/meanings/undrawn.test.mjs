// What the tools that draw cannot show.
import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT, convert, dxc, fxc, settings, shxlate, succeed, test } from "../harness/index.mjs";

test("FXC makes signed atomics of signed ones, in a byte buffer too", async () => {
  const { folder, manifest } = await convert(join(ROOT, "tests/resources/signed_atomics.comp"), "hlsl");
  if (settings.convertOnly) return;
  const [{ file, name }] = manifest.entry_points;
  const { disassembly } = await fxc(join(folder, file), "cs_5_0", name);
  assert.deepEqual(disassembly.match(/atomic_\w+ [ug]/g), ["atomic_imin u", "atomic_imin g"]);
});

test("model 6 keeps the mark of an index that differs between pixels", async () => {
  const path = join(ROOT, "tests/meanings/nonuniform_index.hlsl");
  const { folder, manifest, files } = await convert(path, "hlsl", { flags: ["--shader-model", "6"] });
  const [{ file, name }] = manifest.entry_points;
  assert.match(String(files[file]), /layers\[NonUniformResourceIndex\(/);
  if (!settings.convertOnly) await dxc(join(folder, file), "ps_6_0", name);
});

test("WGSL takes a lane's index and count from built-in inputs", async () => {
  const { stdout } = await shxlate([join(ROOT, "tests/meanings/lanes.hlsl"), "-t", "wgsl"]);
  for (const text of ["enable subgroups;", "@builtin(subgroup_invocation_id)", "@builtin(subgroup_size)", "subgroupShuffle("])
    assert.ok(stdout.includes(text), text);
});

test("--no-bounds-checks leaves every access as it is", async () => {
  for (const name of ["outside_buffer.hlsl", "outside_texture.hlsl"]) {
    const { stdout } = await shxlate([join(ROOT, "tests/meanings", name), "-t", "msl", "--no-bounds-checks"]);
    assert.match(stdout, /kernel void/);
    assert.doesNotMatch(stdout, /_or_zero|_if_inside|buffer_sizes/);
  }
});

test("SPIR-V has the version that wave operations need", async () => {
  const { folder, manifest } = await convert(join(ROOT, "tests/meanings/lanes.hlsl"), "spirv");
  await succeed("spirv-val", [join(folder, manifest.entry_points[0].file)]);
});
