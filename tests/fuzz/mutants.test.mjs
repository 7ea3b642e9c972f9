import assert from "node:assert/strict";
import { test } from "../harness/index.mjs";
import { tryMutant } from "./mutants.mjs";

const COUNT = 200;
const SHADERS = ["bloom.fx", "histogram.hlsl", "lanterns.glsl", "lit_mesh.hlsl", "phong.frag", "phong.vert"].map((name) => `corpus/${name}`);

test("a mutated shader is refused, or its output is valid", async () => {
  let accepted = 0;
  for (let seed = 1; seed <= COUNT; seed++) accepted += await tryMutant(seed, ["wgsl", "wgsl", "glsl"], SHADERS);
  assert.ok(accepted > COUNT / 10 && accepted < COUNT, `${accepted} were accepted`);
});
