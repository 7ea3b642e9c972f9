// A comment, a string or a file's name cannot become code in any output. tests/runtime/page.test.mjs covers the page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assertDone, contents, project } from "../driver/support.mjs";
import { assertClose, convert, execute, run, settings, test, validate } from "../harness/index.mjs";

// Each ends, or goes on, in some language where the source's does not.
const COMMENTS = [
  "/* /* LEAK */",
  "/* LEAK /*/",
  "/*/ LEAK */",
  "/* LEAK *\\ \n/ LEAK */",
  "/* LEAK *??/\n/ LEAK */",
  "/* LEAK *\\\x01\n/ LEAK */",
  "/*\n#error LEAK\n*/",
  "/*\nENDHLSL\nLEAK */",
  "/* LEAK \\\n*/",
  "// LEAK \\ \n",
  "// LEAK \\\x01",
  "// LEAK ??/",
  "// LEAK /*",
  "// */ LEAK",
  ...["\v", "\f", "\x1a", "\x85", "\u2028", "\u2029"].map((end) => `// ${end} LEAK`),
];
const steps = COMMENTS.map((comment) => `    ${comment}\n    KEPT += 1.0;`).join("\n");
const TOY = `${COMMENTS.join("\n")}\nvoid mainImage(out vec4 color, in vec2 at) {\n    float KEPT = iTime;\n${steps}\n    color = vec4(KEPT);\n}\n`;
const STRING = `LEAK" LEAK \\" LEAK */ LEAK ' \` \${LEAK} </script> ??/\nLEAK\u2028LEAK\\`;

/** What a C preprocessor leaves of the text, without its strings. */
async function codeOf(text) {
  const input = text.replace(/^\s*#(version|include|extension|pragma).*/gm, "");
  const { stdout, stderr } = await execute("cc", ["-E", "-P", "-w", "-trigraphs", "-x", "c", "-"], { input });
  return stdout.replace(/"(\\.|[^"\\\n])*"/g, '""') + stderr;
}

for (const target of ["glsl", "essl100", "hlsl", "msl", "reshade", "shaderlab"])
  test(`comments stay comments in ${target}`, async ({ folder }) => {
    await assertDone(project(folder, { "a.glsl": TOY })(`a.glsl -t ${target} -o out/`));
    const text = Object.values(contents(join(folder, "out"))).find((text) => text.includes("KEPT +="));
    const code = await codeOf(text);
    assert.match(text, /LEAK/);
    assert.doesNotMatch(code, /LEAK/);
    assert.equal(code.match(/KEPT \+=/g).length, COMMENTS.length);
    if (target === "shaderlab") assert.equal(text.match(/ENDHLSL/g).length, text.match(/HLSL(PROGRAM|INCLUDE)/g).length);
  });

for (const target of ["essl100", "glsl330"])
  test(`glslang takes the comments in ${target}`, async ({ folder }) => {
    project(folder, { "a.glsl": TOY });
    const output = await convert(join(folder, "a.glsl"), target);
    assert.match(output.code, /LEAK/);
    if (!settings.convertOnly) await validate(output);
  });

test("comments stay comments in wgsl", async ({ folder }) => {
  project(folder, { "a.glsl": TOY });
  const output = await convert(join(folder, "a.glsl"), "wgsl");
  assert.match(output.code, /LEAK/);
  if (!settings.convertOnly) assertClose((await run(output, { set: { iTime: 1 } })).pixel(0, 0), Array(4).fill(COMMENTS.length + 1));
}, { lane: "wgsl" });

test("a file's name stays text in #line, in a header, in a module and in the manifest", async ({ folder }) => {
  const name = `${STRING.replace(/[/\\]/g, "")}.glsl`;
  const shxlate = project(folder, { [name]: TOY });
  await assertDone(shxlate([name, ..."-t hlsl --line-directives -o a.hlsl --manifest a.json --header a.h --module a.ts".split(" ")]));
  const read = (path) => readFileSync(join(folder, path), "utf8");
  for (const path of ["a.hlsl", "a.h"]) assert.doesNotMatch(await codeOf(read(path)), /\bLEAK\b/);
  assert.doesNotMatch(read("a.ts").replace(/"(\\.|[^"\\\n])*"|\/\/.*/g, ""), /\bLEAK\b/);
  assert.equal(`${JSON.parse(read("a.json")).name}.glsl`, name);
});

test("an annotation stays a string in the manifest and in a Unity shader", async ({ folder }) => {
  const quoted = JSON.stringify(STRING);
  const shxlate = project(folder, {
    "a.fx": `#include "ReShade.fxh"
uniform float Amount < ui_label = ${quoted}; ui_tooltip = ${quoted}; > = 1.0;
float4 Draw(float4 p : SV_Position) : SV_Target { return Amount; }
technique T < ui_label = ${quoted}; > { pass { VertexShader = PostProcessVS; PixelShader = Draw; } }`,
  });
  const { manifest } = await convert(join(folder, "a.fx"), "wgsl");
  assert.equal(manifest.techniques[0].annotations.ui_label, STRING);
  await assertDone(shxlate("a.fx -t shaderlab -o out/"));
  for (const text of Object.values(contents(join(folder, "out")))) assert.doesNotMatch(await codeOf(text), /\bLEAK\b/);
});

for (const target of ["reshade", "shaderlab", "hlsl"])
  test(`the names in a Shadertoy export stay text in ${target}`, async ({ folder }) => {
    const inputs = [{ id: 1, filepath: `/${STRING.replaceAll("/", "")}.png`, type: "texture", channel: 0 }];
    const code = "void mainImage(out vec4 color, in vec2 at) { color = texture(iChannel0, at); }";
    const toy = { info: { name: STRING, username: STRING, description: STRING }, renderpass: [{ name: STRING, type: "image", inputs, code }] };
    await assertDone(project(folder, { "a.json": JSON.stringify(toy) })(`a.json -t ${target} -o out/`));
    for (const [path, text] of Object.entries(contents(join(folder, "out")))) {
      assert.match(path, /^a\.[\w.-]+$/);
      if (path.endsWith(".json")) JSON.parse(text);
      else assert.doesNotMatch(await codeOf(text), /\bLEAK\b/);
    }
  });

test("a file's name stays in the comment that labels its output", async ({ folder }) => {
  const code = "void mainImage(out vec4 color, in vec2 at) { color = vec4(1.0); }";
  const shxlate = project(folder, { "src/a\nLEAK\u2028LEAK.glsl": code, "src/b.glsl": code });
  assert.doesNotMatch(await assertDone(shxlate("src -t wgsl")), /^LEAK/m);
});
