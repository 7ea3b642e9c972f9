// Variants, includes and messages.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { assertIncludes, convert, settings, shxlate, temporaryFile, test, validate } from "../harness/index.mjs";
import { shader } from "./scene.mjs";

const program = (code, body = "return 1;", properties = "") =>
  shader(
    `Pass { CGPROGRAM
#pragma vertex vert
#pragma fragment frag
${code}
float4 vert(float4 at : POSITION) : SV_POSITION { return at; }
float4 frag() : SV_Target {\n${body}\n}
ENDCG }`,
    properties,
  );
const converted = (source, ...flags) => convert(temporaryFile("a.shader", source), "wgsl", { flags });

const KEYWORDS = program(
  `#pragma multi_compile LOW HIGH
#pragma shader_feature_local _GLOW_ON
#pragma shader_feature_fragment _MODE_ADD _MODE_SOFT_LIGHT
#pragma shader_feature __ PLAIN
// #pragma multi_compile NOT THESE`,
  "#ifdef HIGH\nreturn 20;\n#elif defined(LOW) && _GLOW_ON\nreturn 10;\n#else\nreturn 30;\n#endif",
  `[Toggle] _Glow ("", Float) = 1 [KeywordEnum(Add, Soft Light)] _Mode ("", Float) = 1 [ToggleOff(PLAIN)] _P ("", Int) = 1`,
);

test("the default variant is a new material's, and -D picks another", async () => {
  const selected = ({ manifest }) => manifest.keywords.map((set) => set.selected);
  const [usual, high] = [await converted(KEYWORDS), await converted(KEYWORDS, "-DHIGH", "-U_GLOW_ON")];
  assert.deepEqual(selected(usual), ["LOW", "_GLOW_ON", "_MODE_SOFT_LIGHT", "_"]);
  assertIncludes(usual.manifest.keywords[1], { names: ["_", "_GLOW_ON"], kind: "shader_feature", local: true });
  assert.match(usual.files["a.wgsl"], /\b10\b/);
  assert.deepEqual(selected(high), ["HIGH", "_", "_MODE_SOFT_LIGHT", "_"]);
  assert.match(high.files["a.wgsl"], /\b20\b/);
});

test("--variants writes equal code once", async () => {
  const { manifest, files } = await converted(KEYWORDS, "--variants");
  const { variants } = manifest.techniques[0].passes[0];
  assert.equal(variants.length, 16);
  assert.equal(manifest.entry_points.length, 6);
  for (const { keywords, fragment } of variants) {
    const value = keywords.includes("HIGH") ? 20 : keywords.includes("_GLOW_ON") ? 10 : 30;
    assert.match(files[manifest.entry_points[fragment].file], new RegExp(`\\b${value}\\b`));
  }
});

const keyword = (off, on) => `#pragma multi_compile _ ON\n#if ON\n#define X ${on}\n#else\n#define X ${off}\n#endif\n`;

test("--variants keeps apart code that differs only in its group's size, or in how it interpolates", async () => {
  const kernel = `#pragma kernel K\n${keyword(8, 64)}RWBuffer<uint> o; [numthreads(X, 1, 1)] void K() { o[0] = 1; }`;
  const sized = await convert(temporaryFile("a.compute", kernel), "wgsl", { flags: ["--variants"] });
  assert.deepEqual(
    sized.manifest.entry_points.map((entry) => entry.workgroup_size[0]),
    [8, 64],
  );
  const source = program(keyword("", "centroid"), "return uv;")
    .replace("POSITION) : SV_POSITION { return at;", "POSITION, out float4 uv : TEXCOORD0) : SV_POSITION { return uv = at;")
    .replace("frag()", "frag(X float4 uv : TEXCOORD0)");
  const { files } = await converted(source, "--variants");
  assert.equal(Object.values(files).filter((code) => /@interpolate\(.*centroid/.test(code)).length, 1);
});

test("--variants keeps apart code that differs only in a buffer's offsets, a constant's id or a double's last digits", async () => {
  const cases = [
    ["float", "min16float", "cbuffer B { float a; X b; };", "a + b"],
    ["1", "2", "[[vk::constant_id(X)]] const float c = 1;", "c"],
    ["1.0l", "1.000000000001l", "float a;", "(float)(((double)a - X) * 1e12l)"],
  ];
  for (const [off, on, declarations, value] of cases) {
    const kernel = `#pragma kernel K\n${keyword(off, on)}${declarations} RWBuffer<float> o; [numthreads(1, 1, 1)] void K() { o[0] = ${value}; }`;
    const { manifest } = await convert(temporaryFile("a.compute", kernel), "vulkan", { flags: ["--variants"] });
    assert.equal(manifest.entry_points.length, 2, declarations);
  }
});

test("reversed depth turns the depth states round", async () => {
  const { manifest } = await converted(shader("Pass { ZTest Less Offset 1, 2 }"), "-DUNITY_REVERSED_Z");
  assert.equal(manifest.conventions.reversed_z, true);
  assertIncludes(manifest.techniques[0].passes[0].depth, { compare: "greater", bias_slope_scale: -1, bias: -2 });
});

test("a surface shader's options give its passes and their state", async () => {
  const passes = async (options) => {
    const source = readFileSync("corpus/dissolve.shader", "utf8").replace("addshadow fullforwardshadows", options);
    return (await converted(source)).manifest.techniques[0].passes.map(({ tags, targets: [{ blend }], depth }) =>
      [tags.LightMode, blend?.color.src_factor, blend?.color.dst_factor, depth.write].join(),
    );
  };
  assert.deepEqual(await passes("addshadow"), ["ForwardBase,,,true", "ForwardAdd,one,one,false", "ShadowCaster,,,true"]);
  assert.deepEqual(await passes("alpha noforwardadd"), ["ForwardBase,one,one-minus-src-alpha,false"]);
  assert.deepEqual(await passes("alpha:fade"), [
    "ForwardBase,src-alpha,one-minus-src-alpha,false",
    "ForwardAdd,src-alpha,one,false",
  ]);
});

for (const [name, ...flags] of [["dissolve", "-DFOG_EXP2", "-DINSTANCING_ON"], ["toon"]]) {
  const check = async () => {
    const output = await convert(`corpus/${name}.shader`, "wgsl", { flags: ["--variants", ...flags] });
    assert.ok(output.manifest.techniques[0].passes[0].variants.length >= 6);
    if (!settings.convertOnly) await validate(output);
  };
  test(`the variants of ${name}.shader are valid`, check);
}

test("a project's own package is used, with the pragmas of its headers", async ({ folder }) => {
  const header = "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl";
  const files = {
    [header]: "#pragma multi_compile OWN\n#if OWN\n#define VALUE 47\n#endif\n",
    "Assets/Shaders/a.shader": program(`#include_with_pragmas "${header}"`, "return VALUE;"),
  };
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const { stdout, stderr } = await shxlate([join(folder, "Assets/Shaders/a.shader"), "-t", "wgsl"]);
  assert.match(stdout, /\b47\b/, stderr);
});

// A stand-in's declaration is read only when it is named, so a fault in one would wait for its first user.
test("every declaration of the stand-ins compiles", async () => {
  const root = "runtime/lib/unity";
  const paths = readdirSync(root, { recursive: true }).filter((path) => /\.(cginc|hlsl)$/.test(path));
  const namesIn = (path) =>
    [...readFileSync(join(root, path), "utf8").matchAll(/^\w+ (\w+)(?:\(| \{|;|\[)/gm)].map((match) => match[1]);
  const urp = "Packages/com.unity.render-pipelines.universal/Shader";
  const lit = [`${urp}Library/Lighting.hlsl`, `${urp}s/LitInput.hlsl`];
  for (const path of paths.filter((path) => namesIn(path).length && !/Internal.(Surface|Depth)/.test(path))) {
    const uses = namesIn(path).map((name, i) => `struct Names${i} { int ${name}; };`);
    const before = path.includes("render-pipelines") ? lit : path.includes("Packages") ? [] : ["UnityCG.cginc"];
    const includes = [...before, path].map((header) => `#include "${header}"\n`).join("");
    const source = program(includes + uses.join("\n")).replace(/CG(?=PROGRAM)|(?<=END)CG/g, "HLSL");
    const { stderr } = await shxlate([temporaryFile("a.shader", source), "-t", "wgsl"]);
    assert.equal(stderr, "", path);
  }
});

const MANY = Array.from({ length: 9 }, (_, i) => `#pragma multi_compile _ K${i}`).join("\n");
for (const [what, source, message, ...flags] of [
  ["a missing include", program('#include "Packages/hdrp/Lit.hlsl"'), /5:10: error: .*'Packages\/hdrp\/Lit.hlsl'[^]*HDRP.*-I/],
  ["an unknown function", program("", "return UnityMystery(1);"), /8:8: error: 'UnityMystery'[^]*own headers with -I/],
  ["a geometry shader", program("#pragma geometry grow"), /5:1: error: geometry shaders are not supported/],
  ["too many variants", program(MANY), /limit of 256; settle some keywords with -D/, "--variants"],
  ["a fault in one variant", program("#pragma multi_compile A B\n#if B\nx\n#endif"), /keywords B\n/, "--variants"],
  ["a misspelt command", shader("Pass { Cull Off ZWrit On }"), /2:17: error: unexpected 'ZWrit'.*'ZWrite'/],
  ["a wrong state", shader("Pass { Cull Sideways }"), /2:13: error: expected Back, Front.*'Sideways'/],
  ["a command out of place", shader("Pass { Ref 1 }"), /2:8: error: 'Ref' cannot stand in 'Pass'/],
  ["a bad combiner", shader("Pass { SetTexture [_A] { combine texture * } }"), /error: expected texture, previous/],
  ["code in a property's name", shader("Pass { Color [a; b] }"), /2:14: error: expected a property's name/],
  ["an open block of code", shader("Pass { CGPROGRAM"), /2:8: error: .*no closing ENDCG/],
  ["a missing brace", shader("Pass {"), /error: the file ends before/],
  ["deep nesting", `Shader "" { ${"Category { ".repeat(500)}`, /error: the blocks are nested too deeply/],
]) {
  test(`${what} is reported`, async () => {
    const { status, stderr } = await shxlate([temporaryFile("a.shader", source), "-t", "wgsl", ...flags]);
    assert.match(stderr, message);
    assert.equal(status, 1);
  });
}

test("a file of the user's does not replace a package's header of the same name", async () => {
  const folder = dirname(temporaryFile("BRDF.hlsl", "#error this is not the package's"));
  const source = program('#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"', "return kDielectricSpec;");
  const { code } = await convert(temporaryFile("test.shader", source.replace(/CGPROGRAM/, "HLSLPROGRAM").replace(/ENDCG/, "ENDHLSL")), "wgsl", { flags: ["-I", folder] });
  assert.match(code, /0\.96/);
});

test("an include that starts with a slash is found beside the file", async () => {
  const path = temporaryFile("test.shader", program('#include "/Seven.cginc"', "return SEVEN;"));
  writeFileSync(join(dirname(path), "Seven.cginc"), "#define SEVEN 7.25");
  assert.match((await convert(path, "wgsl")).code, /7\.25/);
});
