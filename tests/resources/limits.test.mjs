// Small inputs whose meaning is exponentially large must end at once, with a result or a reason.
import assert from "node:assert/strict";
import { shxlate, temporaryFile, test } from "../harness/index.mjs";

const levels = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("\n");
const toWgsl = (source) => shxlate([temporaryFile("deep.hlsl", source), "-t", "wgsl"]);

test("structs that double each other are refused", async () => {
  const structs = levels(20, (i) => `struct S${i + 1} { S${i} a; float3 c; S${i} b; };`);
  const { status, stderr } = await toWgsl(`struct S0 { bool a; }; ${structs} S20 u; float4 main() : SV_Target { return u.c.x; }`);
  assert.equal(status, 1);
  assert.match(stderr, /past the limit of 65536 members/);
});

test("constant arrays that double each other convert", async () => {
  const arrays = levels(60, (i) => `static const float c${i + 1}[1] = {c${i}[0] + c${i}[0]};`);
  const { status, stdout } = await toWgsl(`static const float c0[1] = {1}; ${arrays} float4 main() : SV_Target { return c60[0]; }`);
  assert.equal(status, 0);
  assert.match(stdout, /c59\[0\] \+ c59\[0\]/);
});
