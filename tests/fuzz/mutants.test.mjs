import assert from "node:assert/strict";
import { test } from "../harness/index.mjs";
import { tryMutant } from "./mutants.mjs";

const COUNT = 200;

test("a mutated shader is refused, or its output is valid", async () => {
  let accepted = 0;
  for (let seed = 1; seed <= COUNT; seed++) accepted += await tryMutant(seed, ["wgsl", "wgsl", "glsl"]);
  assert.ok(accepted > COUNT / 10 && accepted < COUNT, `${accepted} were accepted`);
});
