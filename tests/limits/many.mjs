// Inputs with any number of one thing, whose cost must grow in step with that number.
import { fragment, pixel, repeat } from "./inputs.mjs";

export const words = (count, word) => repeat(count, word, ", ");
export const fields = (count) => repeat(count, (i) => `float m${i};`);
export const sum = (count, term) => repeat(count, (i) => `x += ${term(i)};`);
const PASS = "VertexShader = PostProcessVS; PixelShader = main;";
export const effect = (before, body, techniques = `technique T { pass { ${PASS} } }`) => `#include "ReShade.fxh"\n${pixel(before, body)}${techniques}`;
export const toy = (before, body) => `${before}\nvoid mainImage(out vec4 color, in vec2 at) {\nfloat x = at.x;\n${body}\ncolor = vec4(x);\n}\n`;
export const exported = (inputs = []) => ({ renderpass: [{ type: "image", inputs, code: toy("", "") }] });
export const unity = (properties, state, code = "") => `Shader "A" { Properties { ${properties} } SubShader { Pass { ${state} CGPROGRAM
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
  globals: (n) => pixel(`float u; ${repeat(n, (i) => `static float g${i} = u;`)}`, sum(n, (i) => `g${i}++`)),
  "globals with a function each": (n) => pixel(repeat(n, (i) => `static float g${i}; float f${i}() { return g${i}++; }`), sum(n, (i) => `f${i}()`)),
  structs: (n) => pixel(repeat(n, (i) => `struct S${i} { float y; };`), sum(n, (i) => `((S${i})x).y`)),
  overloads: (n) => pixel(repeat(n, (i) => `struct S${i} { float y; }; float f(S${i} s) { return s.y; }`), sum(n, (i) => `f((S${i})x)`)),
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
  barriers: (n) => `groupshared float s; [numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) { ${repeat(n, () => "if (s > 0) GroupMemoryBarrierWithGroupSync(); s += i;")} }`,
  comments: (n) => pixel(repeat(n, (i) => `// ${i}\n`), repeat(n, (i) => `x += /* ${i} */ 1; // ${i}`)),
  "entry points": (n) => repeat(n, (i) => `float4 pixel${i}(float x : TEXCOORD0) : SV_Target { return x + ${i}; }`),
  "entry points and textures": (n) => repeat(n, (i) => `${i < 900 ? `Texture2D t${i};` : ""} float4 pixel${i}(float x : TEXCOORD0) : SV_Target { return t${i % 900}.Load(x); }`),
  "entry points with a uniform each": (n) => repeat(n, (i) => `float u${i}; float4 pixel${i}(float x : TEXCOORD0) : SV_Target { return u${i}; }`),
  "entry points with a struct each": (n) => repeat(n, (i) => `float4 vertex${i}(float4 p : POSITION, out float x : TEXCOORD0) : SV_Position { x = ${i}; return p; }`),
  "passes of a Direct3D effect": (n) => `${pixel("", "")} technique T { ${repeat(n, (i) => `pass P${i} { PixelShader = compile ps_3_0 main(); }`)} }`,
  controls: (n) => effect(repeat(n, (i) => `uniform float u${i} < ui_label = "${i}"; > = 1;`), sum(n, (i) => `u${i}`)),
  techniques: (n) => effect("", "", repeat(n, (i) => `technique T${i} { pass { ${PASS} } }`)),
  "uniforms of a Shadertoy": (n) => toy(repeat(n, (i) => `uniform float u${i};`), sum(n, (i) => `u${i}`)),
  "shaders of an export": (n) => JSON.stringify({ shaders: Array(n >> 4).fill(exported()) }),
  "Unity uniforms": (n) => unity("", "", `${fields(n)} float all() { float x = 0; ${sum(n, (i) => `m${i}`)} return x; }`),
  "ARB temporaries": (n) => `!!ARBfp1.0\n${repeat(n, (i) => `TEMP t${i}; MUL t${i}, fragment.color, ${i ? `t${i - 1}` : "2"};`)}\nMOV result.color, t${n - 1};\nEND`,
  "ARB instructions": (n) => `!!ARBfp1.0\nTEMP t; ${repeat(n, (i) => `MAD t.${"xyzw"[i % 4]}, t.yzwx, fragment.color, ${i};`)}\nMOV result.color, t;\nEND`,
};
