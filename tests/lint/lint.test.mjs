import assert from "node:assert/strict";
import { shxlate, temporaryFile, test } from "../harness/index.mjs";

async function report(name, source, ...flags) {
  const { status, stdout, stderr } = await shxlate(["lint", temporaryFile(name, source), "--format", "json", ...flags]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

/** A line that ends in `// pattern` must have that finding, and no other line may have any. */
function testFindings(title, name, source) {
  test(title, async () => {
    const wanted = source.split("\n").flatMap((line, at) => line.match(/(?<=\/\/ )[\w-]+$/)?.map((id) => `${at + 1} ${id}`) ?? []);
    const { findings } = await report(name, source);
    assert.deepEqual(findings.map(({ line, pattern }) => `${line} ${pattern}`), wanted);
  });
}

testFindings("lint finds what is slow", "slow.hlsl", `Texture2D albedo;
SamplerState wrap;
float time, threshold;
float3 light;
static const float table[600] = {${Array.from({ length: 600 }, (_, i) => i)}}; // large-constants
float first(float list[64]) { return list[0]; }
float4 main(float2 uv : TEXCOORD0, float3 normal : NORMAL) : SV_Target {
    float4 color = pow(uv.x, 2); // small-power
    color.rgb += normalize(light + sin(time)); // uniform-work
    if (threshold > 0) color += albedo.Sample(wrap, uv);
    if (uv.x > threshold) color += albedo.Sample(wrap, uv * 2); // divergent-sample
    if (uv.x > threshold) color += albedo.SampleLevel(wrap, uv * 2, 0);
    if (color.a > 0) color.a = ddx(uv.y); // divergent-derivative
    float history[64], few[32], copied[64] = (float[64])0;
    bool seen[128] = (bool[128])0;
    for (int i = 0; i < 32; i++) few[i] = uv.y * i;
    for (int j = 0; j < 64; j++) {
        history[j] = uv.x * j; // spilled-array
        color.b += length(cross(normal, normal.zxy)); // loop-invariant
    }
    color.r += seen[int(uv.x)]; // spilled-flags
    color.g += first(copied); // copied-array
    return color + history[3] + few[2] + table[int(uv.y)];
}`);

testFindings("lint finds what is unportable", "unportable.hlsl", `
float4 main(float2 uv : TEXCOORD0, float3 n : NORMAL, float3 l : TEXCOORD1) : SV_Target {
    float sum, set;
    if (uv.x > 0) set = 1; else set = 2;
    for (int i = 0; i < 3; i++) sum += set; // unset-read
    sum += pow(dot(n, l), 1.5); // negative-pow
    sum += pow(0.5 + 0.5 * sin(uv.x), 1.5) + pow(max(dot(n, l.zyx), 0), 1.5);
    sum += smoothstep(1, 0, uv.x); // reversed-smoothstep
    sum += fmod(uv.x - 0.5, 0.1); // negative-fmod
    sum += fmod(uv.y, 0.1) + smoothstep(0, 1, uv.y);
    float2 flat = n; // implicit-truncation
    return sum + flat.x;
}`);

testFindings("lint finds a compute write with no guard", "unguarded.hlsl", `RWStructuredBuffer<float> values;
uint count;
[numthreads(64, 1, 1)] void unguarded(uint3 id : SV_DispatchThreadID) {
    values[id.x] = 1; // unguarded-write
}
[numthreads(64, 1, 1)] void guarded(uint3 id : SV_DispatchThreadID) {
    if (id.x >= count) return;
    values[id.x] = 1;
}`);

testFindings("lint finds a mediump position", "coarse.vert", `attribute mediump vec3 position;
void main() {
    gl_Position = vec4(position, 1.0); // mediump-position
}`);

const LOOP = `float4 main(float x : A) : SV_Target {
    for (int i = 0; i < 10; i++) x = pow(x, 4) / 3;
    return x;
}`;

test("savings and counts are weighted by loops", async () => {
  const { findings, entry_points } = await report("loop.hlsl", LOOP, "--stats");
  assert.deepEqual(findings.map(({ pattern, saved }) => [pattern, saved]), [["small-power", 60]]);
  assert.deepEqual([entry_points[0].transcendental, entry_points[0].branch], [30, 10]);
  assert.equal((await report("loop.hlsl", LOOP, "--stats", "-O")).entry_points[0].transcendental, 0);
  assert.ok((await report("loop.hlsl", LOOP, "--all")).findings.some(({ pattern }) => pattern === "over-constant"));
});

test("lint writes a table and SARIF", async () => {
  const path = temporaryFile("a b.hlsl", LOOP);
  assert.match((await shxlate(["lint", path])).stdout, /^small-power +2:38 +60 +close +pow\(\) with .*: write the product/m);
  const [run] = JSON.parse((await shxlate(["lint", path, "--format", "sarif"])).stdout).runs;
  const { artifactLocation, region } = run.results[0].locations[0].physicalLocation;
  assert.deepEqual([run.tool.driver.rules[0].id, run.results[0].ruleId, region.startLine], ["small-power", "small-power", 2]);
  assert.match(artifactLocation.uri, /^file:\/\/\/.*a%20b\.hlsl$/);
});

test("lint fails on errors, and writes no file", async () => {
  assert.equal((await shxlate(["lint", temporaryFile("bad.hlsl", "float4 main() : SV_Target { return y; }")])).status, 1);
  assert.equal((await shxlate(["lint", temporaryFile("a.hlsl", LOOP), "-o", "out/"])).status, 2);
});
