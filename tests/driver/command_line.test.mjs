import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { settings, shxlate, temporaryFile, test } from "../harness/index.mjs";
import { assertDone, assertRefused, contents, pixelShader, project } from "./support.mjs";

const VERTEX = "#version 330\nout vec2 a;\nout vec2 b;\nvoid main() { a = vec2(0); b = vec2(1); gl_Position = vec4(0); }";
const FRAGMENT = "#version 330\nin vec2 b;\nout vec4 color;\nvoid main() { color = b.xyxy; }";

test("a wrong command line exits with 2 and says what is right", async ({ folder }) => {
  const run = project(folder, { "a.hlsl": pixelShader(), "b.hlsl": pixelShader(), "c/a.hlsl": pixelShader() });
  for (const [words, message] of [
    ["a.hlsl", /-t TARGET/],
    ["-t wgsl", /no input/],
    ["a.hlsl -t wsgl", /no target 'wsgl'.*did you mean 'wgsl'/],
    ["a.hlsl -t wgsl --depfiel x", /did you mean --depfile/],
    ["a.hlsl -t wgsl -S pixel", /vertex, fragment or compute/],
    ["a.hlsl -t wgsl --size 12", /--size takes WxH/],
    ["a.hlsl -t wgsl --shift x=1", /b\|t\|s\|u/],
    ["a.hlsl -t", /-t needs a value/],
    ["missing.hlsl -t wgsl", /cannot read 'missing.hlsl'/],
    ["a.hlsl b.hlsl -t wgsl -o one.wgsl", /-o DIR\//],
    ["a.hlsl c/a.hlsl -t wgsl -o out/", /outputs of the same name/],
  ])
    await assertRefused(run(words), 2, message);
  await assertDone(run("--help")).then((help) => assert.match(help, /Examples:[^]*--depfile FILE[^]*wgsl/));
  await assertDone(run("--version")).then((version) => assert.match(version, /^shxlate \d+\.\d+\.\d+\n$/));
});

test("the content, not the name, gives the language", async ({ folder }) => {
  const effect = `${pixelShader()} float4 v(uint i : SV_VertexID) : SV_Position { return i; }`;
  for (const [language, text] of [
    ["hlsl", `// vec4 vec4 vec4 vec4 ReShade::\n#define vec2 float2\n${pixelShader("vec2(1, 1).xyxy")}`],
    ["hlsl", `${pixelShader()} technique T { pass { PixelShader = compile ps_4_0 main(); } }`],
    ["hlsl", `void f() { float1x2 mat2 = 1, mat3 = mat2, vec2 = mat2 * mat3; vec2 += vec2; } ${pixelShader()}`],
    ["reshade", `${effect} technique T { pass { VertexShader = v; PixelShader = main; } }`],
    ["glsl", "void mainImage(out vec4 c, vec2 p) { c = p.xyxy; } void main() { mainImage(gl_FragColor, vec2(0)); }"],
    ["shadertoy", "#define float4 vec4\n/* void main() */ void mainImage(out float4 c, vec2 p) { c = float4(1); }"],
    ["shaderlab", '// A comment\nShader "S" { SubShader { Pass { Color (1, 0, 0, 1) } } }'],
  ]) {
    await assertDone(project(folder, {})("- -t wgsl -o out/", { input: text }));
    assert.equal(JSON.parse(contents(folder)["out/stdin.manifest.json"]).language, language, text);
  }
  const portable = `#ifdef GL_ES\n#define float2 vec2\n#endif\n${pixelShader()}`;
  await assertDone(project(folder, { "portable.hlsl": portable })("portable.hlsl -t wgsl"));
  const run = project(folder, { m: "#include <metal_stdlib>\n", w: "@fragment fn main() {}" });
  await assertRefused(run("m -t hlsl"), 1, /this is MSL/);
  await assertRefused(run("w -t hlsl"), 1, /this is WGSL/);
});

test("stages link by stem, or as a lone pair, and keep their extension when alone", async ({ folder }) => {
  const run = project(folder, { "sky.vert": VERTEX, "sky.frag": FRAGMENT, "other.glsl": FRAGMENT });
  for (const [inputs, output, names] of [
    ["sky.vert sky.frag", "stem", ["sky.manifest.json", "sky.wgsl"]],
    ["sky.vert other.glsl", "pair", ["other.manifest.json", "other.wgsl"]],
    ["sky.frag", "alone", ["sky.frag.manifest.json", "sky.frag.wgsl"]],
  ]) {
    await assertDone(run(`${inputs} -t wgsl -o ${output}/`));
    const files = contents(join(folder, output));
    assert.deepEqual(Object.keys(files), names);
    const entries = JSON.parse(files[names[0]]).entry_points;
    const locations = entries.map(({ stage, inputs, outputs }) => (stage === "vertex" ? outputs : inputs).find(({ name }) => name === "b").location);
    if (output !== "alone") assert.deepEqual(locations, [locations[0], locations[0]]);
  }
  await assertRefused(run("sky.vert sky.frag -t glsl -o one.glsl"), 2, /-e.*-o DIR\//);
  assert.equal((await assertDone(run("sky.vert sky.frag -t glsl"))).match(/^\/\/ file: sky\./gm).length, 2);
});

test("-D, -U and --prelude apply in order, and lines stay the user's", async ({ folder }) => {
  const shader = `#if A != 1 || B != 7 || defined C || F(2) != 3\n#error wrong\n#endif\n${pixelShader("host + oops")}`;
  const run = project(folder, { "a.hlsl": shader, "host.h": "\n\n\n\n\nfloat host;" });
  const errors = await assertRefused(run("a.hlsl -t wgsl -DA -D B=7 -DC -UC -DF(x)=x+1 --prelude host.h"), 1, /^a.hlsl:4:43: error: .*oops/);
  assert.equal(errors.match(/error:/g).length, 1);
});

test("an error shows its line, its macros and its includes, in each form", async ({ folder }) => {
  const run = project(folder, {
    "a.hlsl": `\n#include "b.h"\n${pixelShader()}`,
    "b.h": "#define INNER $\n#define OUTER 1 INNER\n\t/* é\x1b */ static int a = OUTER;",
  });
  assert.equal((await run("a.hlsl -t wgsl")).stderr, `b.h:3:26: error: unexpected '$'
\t/* é? */ static int a = OUTER;
\t${" ".repeat(24)}^
b.h:1:15: note: in the macro 'INNER'
#define INNER $
              ^
b.h:2:17: note: in the macro 'OUTER'
#define OUTER 1 INNER
                ^
a.hlsl:2:10: note: 'b.h' is included here
#include "b.h"
         ^
`);
  await assertRefused(run("a.hlsl -t wgsl --diagnostics msvc"), 1, /^b.h\(3,26\): error: unexpected/);
  assert.ok((await run("a.hlsl -t wgsl --color always")).stderr.includes("\x1b[1;31merror: "));
  const [first] = (await run("a.hlsl -t wgsl --diagnostics json")).stderr.trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(first, { severity: "error", message: "unexpected '$'", file: "b.h", line: 3, column: 26 });
});

test("a batch goes on after a bad file, and is the same for any -j and folder", async ({ folder }) => {
  const names = Array.from({ length: 90 }, (_, i) => `in/${i % 3}/s${i}.hlsl`);
  const files = Object.fromEntries(names.map((name, i) => [name, pixelShader(i % 40 === 7 ? "oops" : i)]));
  const run = project(folder, { ...files, "in/header.hlsli": "?", list: `\ufeff${names.join("\r\n")}\r\n` });
  const one = await run("in -t wgsl -j1 -o one/");
  assert.equal(one.status, 1);
  assert.match(one.stderr, /87 of 90 converted, 3 failed\n$/);
  assert.deepEqual(await run("in -t wgsl -j5 -o five/"), one);
  await run(". -t wgsl -o ../inside/", { cwd: join(folder, "in") });
  for (const other of ["five", "inside"]) assert.deepEqual(contents(join(folder, other)), contents(join(folder, "one")));
  assert.match(contents(join(folder, "one"))["2/s89.wgsl"], /89/);
  const printed = await run("@list -t wgsl -j4");
  assert.deepEqual(printed.stdout.match(/(?<=file: s)\d+/g).slice(0, 9).map(Number), [0, 1, 2, 3, 4, 5, 6, 8, 9]);
});

test("--watch follows includes, missing ones too, and shaders that come and go", async ({ folder }) => {
  project(folder, { "in/a.hlsl": `#include "common/value.h"\n${pixelShader("VALUE")}` });
  const child = spawn(settings.program, ["in", "-t", "wgsl", "-o", "out/", "--watch"], { cwd: folder, timeout: 60_000 });
  const lines = createInterface(child.stderr)[Symbol.asyncIterator]();
  const until = async (pattern) => {
    while (!pattern.test((await lines.next()).value ?? assert.fail(`it ended before ${pattern}`)));
  };
  try {
    await until(/cannot find the include/);
    await until(/failed; watching/);
    for (const value of ["123.5", "45678.5"]) {
      project(folder, { "in/common/value.h": `#define VALUE ${value}` });
      do await until(/done; watching/);
      while (!contents(folder)["out/a.wgsl"].includes(value));
    }
    rmSync(join(folder, "in/a.hlsl"));
    await until(/no shader was found/);
    project(folder, { "in/new/b.hlsl": pixelShader() });
    await until(/done; watching/);
    assert.match(contents(folder)["out/new/b.wgsl"], /@fragment/);
  } finally {
    child.kill();
  }
});

test("the dump of the IR spells a state that is no number", async () => {
  const source = `Texture2D image; SamplerState edge { AddressU = BORDER; BorderColor = {0.0 / 0.0, 1.0 / 0.0, 1, 1}; };
    float4 main() : SV_Target { return image.Sample(edge, 0); }`;
  assert.match((await shxlate([temporaryFile("edge.hlsl", source), "-t", "ir"])).stdout, /border_color: \(-?nan, inf, 1/);
});

test("the dump spells a double that no float can hold", async () => {
  const source = "#version 400\nuniform float scale; out vec4 color; void main() { color = vec4(1e40lf * scale); }";
  assert.match((await shxlate([temporaryFile("huge.frag", source), "-t", "ir"])).stdout, /1e\+40d/);
});
