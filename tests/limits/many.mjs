// Inputs with any number of one thing, whose cost must grow in step with that number.
import { fragment, pixel, repeat } from "./inputs.mjs";

const words = (count, word) => repeat(count, word, ", ");
const fields = (count) => repeat(count, (i) => `float m${i};`);
const sum = (count, term) => repeat(count, (i) => `x += ${term(i)};`);
const PASS = "VertexShader = PostProcessVS; PixelShader = main;";
const effect = (before, body, techniques = `technique T { pass { ${PASS} } }`) => `#include "ReShade.fxh"\n${pixel(before, body)}${techniques}`;
const toy = (before, body) => `${before}\nvoid mainImage(out vec4 color, in vec2 at) {\nfloat x = at.x;\n${body}\ncolor = vec4(x);\n}\n`;
const exported = (inputs = []) => ({ renderpass: [{ type: "image", inputs, code: toy("", "") }] });
const unity = (properties, state, code = "") => `Shader "A" { Properties { ${properties} } SubShader { Pass { ${state} CGPROGRAM
#pragma vertex vert_img\n#pragma fragment main\n#include "UnityCG.cginc"\n${pixel(code, "")}ENDCG } } }`;

export const MANY = {
  "members of a struct": (n) => pixel(`struct S { ${fields(n)} };`, `S s = (S)0; ${sum(n, (i) => `s.m${i}`)}`),
  "methods of a struct": (n) => pixel(`struct S { float y; ${repeat(n, (i) => `float f${i}() { return y; }`)} };`, `S s = (S)0; ${sum(n, (i) => `s.f${i}()`)}`),
  "members of a block": (n) => fragment(`uniform U { ${fields(n)} } u;`, sum(n, (i) => `u.m${i}`)),
  "members of a storage block": (n) => fragment(`buffer U { ${fields(n)} };`, repeat(n, (i) => `m${i} += x;`)),
  "members of a cbuffer": (n) => pixel(`cbuffer U { ${repeat(n, (i) => `float3 m${i} : packoffset(c${n - i});`)} };`, sum(n, (i) => `m${i}.x`)),
  "arguments of a constructor": (n) => fragment(`struct S { ${fields(n)} };`, `S s = S(${words(n, () => "x")}); x = s.m0;`),
  "loose uniforms": (n) => pixel(fields(n), sum(n, (i) => `m${i}`)),
  "loose GLSL uniforms": (n) => fragment(repeat(n, (i) => `uniform float m${i};`), sum(n, (i) => `m${i}`)),
  buffers: (n) => pixel(repeat(n, (i) => `cbuffer U${i} { float m${i}; };`), sum(n, (i) => `m${i}`)),
  "structured buffers": (n) => pixel(repeat(n, (i) => `StructuredBuffer<float> b${i};`), sum(n, (i) => `b${i}[i]`)),
  textures: (n) => pixel(`SamplerState s; ${repeat(n, (i) => `Texture2D t${i};`)}`, sum(n, (i) => `t${i}.Sample(s, x).x`)),
  "combined samplers": (n) => fragment(repeat(n, (i) => `uniform sampler2D t${i};`), sum(n, (i) => `texture(t${i}, vec2(x)).x`)),
  varyings: (n) => fragment(repeat(n, (i) => `in float w${i};`), sum(n, (i) => `w${i}`)),
  "specialisation constants": (n) => fragment(repeat(n, (i) => `layout(constant_id = ${i}) const float c${i} = 1.0;`), sum(n, (i) => `c${i}`)),
  globals: (n) => pixel(`float u; ${repeat(n, (i) => `static float g${i} = u;`)}`, sum(n, (i) => `g${i}++`)),
  "globals with a function each": (n) => pixel(repeat(n, (i) => `static float g${i}; float f${i}() { return g${i}++; }`), sum(n, (i) => `f${i}()`)),
  structs: (n) => pixel(repeat(n, (i) => `struct S${i} { float y; };`), sum(n, (i) => `((S${i})x).y`)),
  overloads: (n) => pixel(repeat(n, (i) => `struct S${i} { float y; }; float f(S${i} s) { return s.y; }`), sum(n, (i) => `f((S${i})x)`)),
  namespaces: (n) => pixel(repeat(n, (i) => `namespace n${i} { float f(float y) { return y; } }`), sum(n, (i) => `n${i}::f(x)`)),
  parameters: (n) => pixel(`float f(${words(n, (i) => `float p${i}`)}) { float x = 0; ${sum(n, (i) => `p${i}++`)} return x; }`, `x = f(${words(n, () => "x")});`),
  "out parameters": (n) => pixel(`void f(${words(n, (i) => `out float p${i}`)}) { ${repeat(n, (i) => `p${i} = 1;`)} }`, `${fields(n)} f(${words(n, (i) => `m${i}`)}); ${sum(n, (i) => `m${i}`)}`),
  "locals of one name": (n) => pixel("", repeat(n, () => "{ float y = x * x; x += y * y; }")),
  "unset locals and branches": (n) => pixel("", `${fields(n)} ${repeat(n, (i) => `if (x > ${i}) m${i} = x;`)} ${sum(n, (i) => `m${i}`)}`),
  "stores to one local in branches": (n) => pixel("", `float y = 0; ${repeat(n, (i) => `if (x > ${i}) y = ${i}; x += y;`)}`),
  loops: (n) => pixel("", repeat(n, () => "for (int k = 0; k < i; k++) x += sin(i);")),
  "jumps in a loop": (n) => pixel("", `for (int k = 0; k < i; k++) { ${repeat(n, (i) => `if (x++ == ${i}) continue;`)} }`),
  "early returns": (n) => pixel("", repeat(n, (i) => `if (x++ == ${i}) return x;`)),
  cases: (n) => pixel("", `switch (i) { ${repeat(n, (i) => `case ${i}: x += ${i}; break;`)} }`),
  "labels of one case": (n) => pixel("", `switch (i) { ${repeat(n, (i) => `case ${i}:`)} x++; break; }`),
  "elements with effects": (n) => pixel("", `float a[] = {${words(n, () => "x++")}}; x = a[i];`),
  "reads of a constant table": (n) => pixel(`static const float a[] = {${words(n, (i) => `${i}.5`)}};`, sum(n, (i) => `1 / a[${i}]`)),
  barriers: (n) => `groupshared float s; [numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) { ${repeat(n, () => "if (s > 0) GroupMemoryBarrierWithGroupSync(); s += i;")} }`,
  comments: (n) => pixel(repeat(n, (i) => `// ${i}\n`), repeat(n, (i) => `x += /* ${i} */ 1; // ${i}`)),
  "entry points": (n) => repeat(n, (i) => `float4 pixel${i}(float x : TEXCOORD0) : SV_Target { return x + ${i}; }`),
  "entry points with a texture each": (n) => repeat(n, (i) => `Texture2D t${i}; float4 pixel${i}(float x : TEXCOORD0) : SV_Target { return t${i}.Load(x); }`),
  "entry points with a uniform each": (n) => repeat(n, (i) => `float u${i}; float4 pixel${i}(float x : TEXCOORD0) : SV_Target { return u${i}; }`),
  "passes of a Direct3D effect": (n) => `${pixel("", "")} technique T { ${repeat(n, (i) => `pass P${i} { PixelShader = compile ps_3_0 main(); }`)} }`,
  annotations: (n) => effect(`uniform float u < ${repeat(n, (i) => `a${i} = ${i};`)} >;`, "x += u;"),
  controls: (n) => effect(repeat(n, (i) => `uniform float u${i} < ui_label = "${i}"; > = 1;`), sum(n, (i) => `u${i}`)),
  "textures of an effect": (n) => effect(repeat(n, (i) => `texture t${i}; sampler s${i} { Texture = t${i}; AddressU = BORDER; };`), sum(n, (i) => `tex2D(s${i}, x).x`)),
  "passes with a target each": (n) => effect(repeat(n, (i) => `texture t${i};`), "", `technique T { ${repeat(n, (i) => `pass { ${PASS} RenderTarget = t${i}; }`)} }`),
  techniques: (n) => effect("", "", repeat(n, (i) => `technique T${i} { pass { ${PASS} } }`)),
  "uniforms of a Shadertoy": (n) => toy(repeat(n, (i) => `uniform float u${i};`), sum(n, (i) => `u${i}`)),
  "shaders of an export": (n) => JSON.stringify({ shaders: Array(n >> 4).fill(exported()) }),
  "inputs of an export": (n) => JSON.stringify(exported(Array.from({ length: n }, (_, i) => ({ channel: 0, type: "texture", filepath: `${i}.png` })))),
  "Unity properties": (n) => unity(repeat(n, (i) => `_P${i} ("P", Float) = 1`), ""),
  "Unity tags": (n) => unity("", `Tags { ${repeat(n, (i) => `"T${i}" = "a"`)} }`),
  "Unity uniforms": (n) => unity("", "", `${fields(n)} float all() { float x = 0; ${sum(n, (i) => `m${i}`)} return x; }`),
  "ARB temporaries": (n) => `!!ARBfp1.0\n${repeat(n, (i) => `TEMP t${i}; MUL t${i}, fragment.color, ${i ? `t${i - 1}` : "2"};`)}\nMOV result.color, t${n - 1};\nEND`,
  "ARB instructions": (n) => `!!ARBfp1.0\nTEMP t; ${repeat(n, (i) => `MAD t.${"xyzw"[i % 4]}, t.yzwx, fragment.color, ${i};`)}\nMOV result.color, t;\nEND`,
};
