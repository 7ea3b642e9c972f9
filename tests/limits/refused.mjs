// An input past each limit of docs/limits.md: what makes its text or its files, the message, and the options if they matter.
import { bytesOf } from "../bytecode/support.mjs";
import { DEEP, calls, doubled, fragment, nest, pixel, repeat } from "./inputs.mjs";
import { MANY, effect, exported, fields, sum, toy, unity, words } from "./many.mjs";

const N = 1_000_000;
const FAR = 100_000;
const doubling = (body) => `#define M0(x) x\n${repeat(40, (i) => `#define M${i + 1}(x) ${body(`M${i}`)}`)}\n`;
const tenfold = (body) => `#define M0 ${body}\n${repeat(5, (i) => `#define M${i + 1} ${`M${i} `.repeat(10)}`)}\n`;
const asExport = (code) => JSON.stringify({ renderpass: [{ type: "image", code }] });
const bytecode = (...parts) => ({ "a.bin": bytesOf(Uint32Array.from(parts.flat(Infinity))) });
// Tokens of Direct3D 9, and the start of an fx_2_0 effect with one technique whose name is empty.
const [PS_3_0, RET, END] = [0xffff0300, 0x1c, 0xffff];
const [call, label] = [0x01000019, 0x0100001e].map((opcode) => (number) => [opcode, 0xa0e41000 + number]);
const technique = (annotations, passes) => [0xfeff0901, 4, 0, [0, 1, 0, 0], [0, annotations, passes]];
const STEPS = /more steps than the limit/;

/** Names of eight letters that base/names.h puts in the first sixteen slots of a new table. */
function collidingNames(count) {
  const names = [];
  const bytes = Buffer.alloc(8);
  const mix = (value) => bytes.writeBigUInt64LE(BigInt.asUintN(64, value * 0x9e3779b97f4a7c15n));
  for (let i = 36 ** 6; names.length < count; i++) {
    const name = `n${i.toString(36)}`;
    mix(Buffer.from(name).readBigUInt64LE());
    mix(bytes.readBigUInt64BE());
    if (bytes[7] < 16 && bytes[6] % 4 === 0) names.push(name);
  }
  return names;
}

export const REFUSED = {
  "a file of 100 MB": [() => ({ "a.hlsl": 100 << 20 }), /larger than the limit of 16 MB/],
  "an include of 100 MB": [() => ({ "a.hlsl": '#include "b.h"', "b.h": 100 << 20 }), /larger than the limit of 16 MB/],
  "a prelude of 100 MB": [() => ({ "a.hlsl": pixel("", ""), "b.h": 100 << 20 }), /larger than the limit of 16 MB/, "-t wgsl --prelude b.h"],
  "an include cycle": [() => ({ "a.hlsl": '#include "b.h"', "b.h": '#include "a.hlsl"' }), /nested deeper than the limit of 64/],
  "includes that double": [
    () => ({ "a.hlsl": '#include "0.h"', "30.h": "", ...Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`${i}.h`, `#include "${i + 1}.h"\n`.repeat(2)])) }),
    /more includes than the limit/,
  ],
  "a large file included often": [() => ({ "a.hlsl": '#include "b.h"\n'.repeat(100), "b.h": `/*${" ".repeat(1 << 20)}*/` }), /add up to more/],

  "a macro that doubles": [() => `${doubling((m) => `${m}(x) ${m}(x)`)} M40()`, /limit of \d+ tokens/],
  "an argument that doubles": [() => `${doubling((m) => `${m}(x x)`)} M40(;)`, /limit of \d+ tokens/],
  "a name that doubles": [() => `${doubling((m) => `${m}(x##x)`)} M40(a)`, /limit of \d+ tokens/],
  "a string that doubles": [() => `${doubling((m) => `${m}(#x #x)`)} M40(a)`, /limit of \d+ tokens/],
  "a chain of macros": [() => `${repeat(300, (i) => `#define M${i} M${i + 1}`)}\nM0`, /nested deeper than the limit of 256/],
  "nested arguments": [() => `#define F(x) x\n${nest(FAR, "F(", "", ")")}`, /limit/],
  "parameters of a macro": [() => `#define F(${words(256, (i) => `p${i}`)})\n${pixel("", "")}`, /255/],
  "brackets in a condition": [() => `#if ${"(".repeat(FAR)}`, /nested deeper than the limit of 256/],
  "open conditions": [() => "#if 1\n".repeat(FAR), /more than 100 errors/],
  "names that collide": [() => pixel("", collidingNames(300).map((name) => `float ${name};`).join("")), /share a hash/],
  "stray characters": [() => "$".repeat(FAR), /more than 100 errors/],

  "100,000 brackets": [() => DEEP.brackets[1](FAR), /limit of 256/],
  "100,000 terms": [() => DEEP["a sum"][1](FAR), /limit of 1024/],
  "two billion elements": [() => pixel("", "float a[2000000000];"), /over the limit of 1048576/],
  "an array of arrays": [() => pixel("", `float a[${N}][${N}];`), /larger than the limit/],
  dimensions: [() => pixel("", `float a${"[1]".repeat(9)};`), /8 dimensions/],
  "structs inside each other": [() => DEEP["a chain of structs"][1](40), /limit of 32/],
  "base structs": [() => DEEP["a chain of base structs"][1](40), /limit of 32/],
  "structs that double": [() => pixel(doubled("struct f0 { };", 22), ""), /limit of 65536 members/],
  "a large cast": [() => pixel("", `float a[${FAR}]; a[i] = x; int b[${FAR}] = (int[${FAR}])a;`), /65536/],
  types: [() => pixel(repeat(66_000, (i) => `typedef float T${i}[${i + 1}];`), ""), /more types than the limit/],
  "instances of a template": [() => pixel("template<int n> float f() { return n; }", sum(1025, (i) => `f<${i}>()`)), /more instances than the limit/],
  "arrays with no size": [() => fragment(repeat(257, (i) => `float a${i}[];`), ""), /no size than the limit/],
  "inputs of an entry point": [() => `float4 main(${words(129, (i) => `float p${i} : TEXCOORD${i}`)}) : SV_Target { return 1; }`, /more inputs or outputs/],
  locations: [() => fragment(repeat(4097, (i) => `in float w${i};`), sum(4097, (i) => `w${i}`)), /more than 4096 locations/],
  "entry points of one function": [
    () => `float4 f(uniform int n) : COLOR { return n; } technique T { ${repeat(1025, (i) => `pass { PixelShader = compile ps_3_0 f(${i}); }`)} }`,
    /more entry points than the limit/,
  ],
  annotations: [() => effect(`uniform float u < ${repeat(257, (i) => `a${i} = ${i};`)} >;`, ""), /more annotations than the limit/],
  "direct recursion": [() => pixel("float f(float y) { return f(y); }", "x = f(x);"), /calls itself|recurs/],
  "mutual recursion": [() => pixel("float g(float y); float f(float y) { return g(y); } float g(float y) { return f(y); }", "x = f(x);"), /calls itself/],
  "a struct in itself": [() => pixel("struct S { S s; };", ""), /not complete/],

  "passes of a Shadertoy": [() => JSON.stringify({ renderpass: Array(17).fill({}) }), /1 to 16 passes/],
  "inputs of a Shadertoy pass": [() => JSON.stringify(exported(Array(17).fill({ channel: 0, type: "keyboard" }))), /more inputs than the limit/],
  "values in JSON": [() => `{"x": [${"{},".repeat(N)}{}]}`, /more values than the limit/],
  "brackets in JSON": [() => `{"x": ${"[".repeat(FAR)}`, /depth/],
  "Unity passes": [() => `Shader "A" { SubShader { ${"Pass { } ".repeat(257)} } }`, /more passes than the limit/],
  "Unity properties": [() => unity(repeat(4097, (i) => `_P${i} ("P", Float) = 1`), ""), /more properties than the limit/],
  "Unity commands": [() => unity("", `Tags { ${repeat(1025, (i) => `"T${i}" = "a"`)} }`), /more commands than the limit/],
  "Unity pragmas": [() => unity("", "", "#pragma target 3.0\n".repeat(513)), /more pragmas than the limit/],
  "Unity variants": [() => unity("", "", repeat(40, (i) => `#pragma multi_compile _ K${i}`)), /more variants than the limit/, "-t wgsl --variants"],
  "shaders of an export": [() => JSON.stringify({ shaders: Array(4097).fill({ renderpass: [{ code: toy("", "") }] }) }), /more passes and variants than the limit/],
  "Unity keywords": [() => unity("", "", repeat(500, (i) => `#pragma multi_compile ${repeat(120, (k) => `K${i}_${k}`, " ")}`)), STEPS],
  "ARB instructions": [() => MANY["ARB instructions"](132_000), /131072/],
  "a subroutine that calls itself": [() => bytecode(PS_3_0, call(0), RET, label(0), call(0), RET, END), /calls itself.*limit of 32/],
  "subroutines that double": [
    () => bytecode(PS_3_0, call(0), RET, Array.from({ length: 30 }, (_, i) => [label(i), call(i + 1), call(i + 1), RET]), label(30), RET, END),
    /131072/,
  ],
  "passes of a compiled effect": [() => bytecode(technique(0, 4097), Array(4097).fill([0, 0, 0]), 0, 0), /more passes than the limit of 4096/],
  "annotations in a compiled effect": [() => bytecode(technique(257, 0)), /more annotations on one thing than the limit of 256/],
  "states in a compiled effect": [() => bytecode(technique(0, 1), [0, 0, 1025]), /more states in one block than the limit of 1024/],

  "an index into split textures": [() => pixel("Texture2D t[2000];", "x = t[1500].Load(0).x;"), /below 1024/],
  "textures in a struct": [() => pixel(`struct S { ${repeat(1025, (i) => `Texture2D t${i};`)} }; S s;`, "x = s.t0.Load(0).x;"), /more than 1024 textures/],
  "copies of a function": [
    () => pixel(`StructuredBuffer<float> ${words(65, (i) => `b${i}`)}; float f(StructuredBuffer<float> a, StructuredBuffer<float> b) { return a[0] + b[0]; }`, sum(65 * 65, (i) => `f(b${i % 65}, b${Math.floor(i / 65)})`)),
    /more than 4096 copies/,
  ],
  "choices of a texture": [() => pixel("Texture2D t[65];", "x = t[i].Load(0).x;"), /at most 64/],
  "copies between layouts": [() => pixel(`struct S { ${repeat(10_000, (i) => `bool m${i};`)} }; S u;`, repeat(27, () => "{ S s = u; x += s.m0; }")), /more than 262144 accesses/],
  slots: [() => pixel(repeat(2000, (i) => `Texture2D t${i};`), sum(2000, (i) => `t${i}.Load(0).x`)), /no slot is left/],

  "default arguments that double": [
    () => pixel(calls(40, "float f0(float a = 1, float b = 1) { return a; }", (a, b) => `float ${a}(float a = ${b}(), float b = ${b}()) { return a; }`), "x = f40();"),
    /expands past the limit of 160 MB/,
  ],
  "memory while JSON is read": [() => asExport(tenfold("m = mat4(mat3(mat4(mat3(m))));") + toy("", "mat4 m = mat4(x); M5")), /expands past the limit of 160 MB/],

  "one name in many namespaces": [() => pixel(repeat(20_000, (i) => `namespace n${i} { float f() { return 1; } }`), ""), STEPS],
  "overloads that each call ranks": [() => pixel(`${repeat(5000, (i) => `struct S${i} { float y, z; }; float f(S${i} s) { return 1; }`)} float f(float y) { return y; }`, sum(5000, () => "f(i)")), STEPS],
  "members that each method sees": [() => pixel(`struct S { ${fields(6000)} ${repeat(6000, (i) => `void f${i}() { }`)} };`, ""), STEPS],
  "far elements of a constant array": [() => pixel(`static const int a[] = {${words(50_000, () => "0")}}; float b[1];`, sum(5000, () => "b[a[49999]]")), STEPS],
  "specialisation constants": [() => fragment(repeat(15_000, (i) => `layout(constant_id = ${i}) const int c${i} = 1;`), ""), STEPS],
  "entry points that share a long function": [
    () => `float u; float f(float x) { ${sum(10_000, () => "u")} return x; } ${repeat(5000, (i) => `float4 pixel${i}(float x : TEXCOORD0) : SV_Target { return f(x); }`)}`,
    STEPS,
    "-t wgsl -o out/",
  ],
  "entry points that need a built-in": [() => repeat(3000, (i) => `float4 vertex${i}(uint i : SV_InstanceID) : SV_Position { return i; }`), STEPS],
  "targets of an effect": [
    () => effect(repeat(8000, (i) => `texture t${i};`), "", `technique T { ${repeat(8000, (i) => `pass { VertexShader = PostProcessVS; PixelShader = main; RenderTarget = t${i}; }`)} }`),
    STEPS,
  ],
};
