// Generated shaders of any size, for tools/bench.mjs.

/** @typedef {(count: number) => string} Maker */

/** @type {(count: number, line: (index: number) => string, separator?: string) => string} */
const repeat = (count, line, separator = "\n") => Array.from({ length: count }, (_, i) => line(i)).join(separator);

/** Functions with the loops, branches and comments of a ray marcher, and `shade(uv)`, which calls them all. @type {Maker} */
const glslFunctions = (count) =>
  repeat(
    count,
    (i) => `// The distance to shape ${i}, folded a few times.
float shape${i}(vec3 position, float scale) {
    float nearest = ${i + 1}.5;
    for (int fold = 0; fold < 4; fold++) {
        position = abs(position) / clamp(dot(position, position), 0.1, 1.0) - vec3(0.5, 0.${i}, scale);
        if (position.x < position.y) position.xy = position.yx;
        nearest = min(nearest, length(position.xz) * scale + 0.25 * sin(position.y));
    }
    return mix(nearest, smoothstep(0.0, 1.0, nearest), 0.5);
}`,
  ) +
  `
vec4 shade(vec2 uv) {
    float sum = 0.0;
${repeat(count, (i) => `    sum += shape${i}(vec3(uv, sum), 0.75);`)}
    return vec4(sum, uv, 1.0);
}
`;

/** @type {Maker} */
const hlslFunctions = (count) =>
  glslFunctions(count)
    .replace(/\bvec(\d)/g, "float$1")
    .replaceAll("mix(", "lerp(");

const PIXEL = "float4 pixel(float4 position : SV_Position, float2 uv : TEXCOORD0) : SV_Target { return shade(uv); }";

/** By file name. @type {Record<string, Maker>} */
export const LANGUAGES = {
  "glsl.frag": (count) =>
    `#version 450\nin vec2 uv;\nout vec4 color;\n${glslFunctions(count)}void main() { color = shade(uv); }\n`,
  "shadertoy.glsl": (count) =>
    `${glslFunctions(count)}void mainImage(out vec4 color, in vec2 at) { color = shade(at / iResolution.xy); }\n`,
  "hlsl.hlsl": (count) => `${hlslFunctions(count)}${PIXEL}\n`,
  "reshade.fx": (count) => `#include "ReShade.fxh"\n${hlslFunctions(count)}${PIXEL}
technique Bench { pass { VertexShader = PostProcessVS; PixelShader = pixel; } }\n`,
  "shaderlab.shader": (count) => `Shader "Bench" { SubShader { Pass { CGPROGRAM
#pragma vertex vert_img\n#pragma fragment pixel\n#include "UnityCG.cginc"\n${hlslFunctions(count)}${PIXEL}\nENDCG } } }\n`,
};

/** @type {(before: string, body: string) => string} */
const pixelShader = (before, body) => `${before}\nfloat4 main(float x : TEXCOORD0) : SV_Target {\n${body}\nreturn x;\n}\n`;

/** HLSL that has `count` of one thing, with the smaller count that is measured. @type {Record<string, [number, Maker]>} */
export const GROWTH = {
  functions: [400, LANGUAGES["hlsl.hlsl"]],
  statements: [2000, (count) => pixelShader("", repeat(count, (i) => `x = x * 0.5 + ${i};`))],
  locals: [2000, (count) => pixelShader("", repeat(count, (i) => `float v${i} = x + ${i}; x = v${i} * v${i};`))],
  overloads: [300, (count) => pixelShader(
    repeat(count, (i) => `struct S${i} { float v; }; float f(S${i} s) { return s.v; }`),
    repeat(count, (i) => `x += f((S${i})x);`))],
  macros: [2000, (count) => pixelShader(repeat(count, (i) => `#define M${i}(a) ((a) + ${i})`), repeat(count, (i) => `x = M${i}(x);`))],
  nesting: [10, (count) => pixelShader("", repeat(100, () => `${repeat(count, (i) => `if (x > ${i}) {`)} x += 1; ${"}".repeat(count)}`))],
  "entry points": [200, (count) => repeat(count, (i) => `float4 pixel${i}(float x : TEXCOORD0) : SV_Target { return x + ${i}; }`)],
  initialisers: [4000, (count) => pixelShader(`static const float table[] = {${repeat(count, (i) => `${i}.5`, ", ")}};`, "x = table[(int)x];")],
};
