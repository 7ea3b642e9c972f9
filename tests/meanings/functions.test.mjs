// Every built-in function on numbers, at run time and as a constant, against values from its definition.
import { assertClose, convert, run, settings, temporaryFile, test } from "../harness/index.mjs";

const [A, B, UNIT, POSITIVE] = [[-2.5, -0.25, 0.5, 3.5], [3, -2, 0.75, 1.25], [-0.9, -0.25, 0, 0.6], [1.25, 2, 9, 40]];
const [I, J] = [[-7, 0, 12, 0xb0], [2, -3, 5, 7]];
const dot = (x, y) => x.reduce((sum, value, i) => sum + value * y[i], 0);
const scaled = (x, factor) => x.map((value) => value * factor);
const added = (x, y) => x.map((value, i) => value + y[i]);
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
const toEven = (x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x));
const smoothstep = (a, b, x) => ((t) => t * t * (3 - 2 * t))(clamp((x - a) / (b - a), 0, 1));
const bits = (x) => [...(x >>> 0).toString(2).padStart(32, "0")];
const NORMAL = [0, 0.6, 0.8, 0];
const COSINE = dot(NORMAL, UNIT);

/** A function that works by component, on four values for each argument. */
const each = (name, definition, ...values) => [
  `${name}(${values.map((value) => `${value === I || value === J ? "I4" : "F4"}(${value})`)})`,
  [0, 1, 2, 3].map((i) => Number(definition(...values.map((value) => value[i])))),
];
const named = (names, values) => names.split(" ").map((name) => each(name, Math[name], values));

const SHARED = [
  ...named("abs sign floor ceil trunc sin cos tan atan sinh cosh tanh exp", A),
  ...named("asin acos", UNIT),
  ...named("sqrt log log2", POSITIVE),
  ...named("abs sign", I),
  each("min", Math.min, A, B), each("max", Math.max, A, B), each("min", Math.min, I, J), each("max", Math.max, I, J),
  each("exp2", (x) => 2 ** x, A), each("pow", Math.pow, POSITIVE, UNIT), each("step", (edge, x) => x >= edge, A, B),
  each("radians", (x) => (x * Math.PI) / 180, POSITIVE), each("degrees", (x) => (x * 180) / Math.PI, A),
  each("clamp", clamp, A, UNIT, POSITIVE), each("smoothstep", smoothstep, A, POSITIVE, B),
  each("smoothstep", smoothstep, POSITIVE, A, B),
  [`F4(length(F4(${A})), distance(F4(${A}), F4(${B})), dot(F4(${A}), F4(${B})), length(-2.0 * one))`,
    [Math.hypot(...A), Math.hypot(...added(A, scaled(B, -1))), dot(A, B), 2]],
  [`normalize(F4(${A}))`, scaled(A, 1 / Math.hypot(...A))],
  ["cross(F4(1, 2, 3, 0).xyz, F4(4, 5, 7, 0).xyz).xyzz", [-1, 5, -3, -3]],
  [`reflect(F4(${UNIT}), F4(${NORMAL}))`, added(UNIT, scaled(NORMAL, -2 * COSINE))],
  [`refract(F4(${UNIT}), F4(${NORMAL}), 0.5)`,
    added(scaled(UNIT, 0.5), scaled(NORMAL, -0.5 * COSINE - Math.sqrt(1 - 0.25 * (1 - COSINE ** 2))))],
  [`refract(F4(${UNIT}), F4(${NORMAL}), 2.0)`, [0, 0, 0, 0]],
  [`faceforward(F4(${A}), F4(${NORMAL}), F4(${NORMAL}))`, scaled(A, -1)],
  ["F4(reflect(3.0 * one, -one), refract(-0.5 * one, one, 0.5), faceforward(2.0 * one, -one, one), normalize(-3.0 * one))",
    [-3, -Math.sqrt(0.8125), 2, -1]],
];

const MATRIX = "2.0 * one, 0, 1, 3,  1, 4, 0, 2,  0, 1, 5, 1,  3, 2, 1, 6";
const GLSL = [
  ...named("asinh", A), ...named("acosh", POSITIVE), ...named("atanh", UNIT),
  each("roundEven", toEven, A), each("fract", (x) => x - Math.floor(x), A), each("atan", Math.atan2, A, B),
  each("mod", (x, y) => x - y * Math.floor(x / y), A, B), each("inversesqrt", (x) => x ** -0.5, POSITIVE),
  each("mix", (x, y, t) => x + (y - x) * t, A, B, UNIT), each("fma", (x, y, z) => x * y + z, A, B, UNIT),
  [`vec4(determinant(mat4(${MATRIX})), determinant(mat3(mat4(${MATRIX}))), determinant(mat2(mat4(${MATRIX}))), 0)`, [53, 41, 8, 0]],
  [`inverse(mat4(${MATRIX})) * (mat4(${MATRIX}) * F4(${A}))`, A],
  [`(inverse(mat3(mat4(${MATRIX}))) * F4(3, 5, 6, 0).xyz).xyzz`, [1, 1, 1, 1]],
  ["vec4(inverse(mat2(one, 2, 3, 4)))", [-2, 1, 1.5, -0.5]],
  ["vec4(transpose(matrixCompMult(outerProduct(vec2(one, 2), vec2(3, 4)), mat2(1, 2, 3, 4))))", [3, 12, 12, 32]],
];
const GLSL_BITS = [
  each("bitCount", (x) => bits(x).filter(Number).length, I), each("ldexp", (x, power) => x * 2 ** power, A, J),
  ["ldexp(F4(0.5, -0.75, 1, 1), I4(128, 128, 127, 126)) * 1e-37", [17.014, -25.521, 17.014, 8.507]],
  each("findLSB", (x) => bits(x).reverse().indexOf("1"), I), each("findMSB", (x) => 31 - Math.clz32(x < 0 ? ~x : x), I),
  [`bitfieldReverse(I4(${I})) >> 16`, I.map((x) => parseInt(bits(x).reverse().join(""), 2) >> 16)],
  [`bitfieldExtract(I4(${I}), 1, 3)`, I.map((x) => (x << 28) >> 29)],
  [`bitfieldInsert(I4(${I}), I4(${J}), 2, 3)`, I.map((x, i) => (x & ~28) | ((J[i] << 2) & 28))],
  ["uvec4(packUnorm4x8(F4(0.2, 2, -1, 0)), packSnorm4x8(F4(-2, 0.2, 0, 0)), packUnorm2x16(F4(0, 0.2, 0, 0).xy) >> 16, packSnorm2x16(F4(-1, 0, 0, 0).xy)) - uvec4(0xff00, 0x1900, 0x3300, 0x8000)",
    [51, 0x81, 0x33, 1]],
  ["vec4(unpackSnorm2x16(0x80004000u * uint(one)), unpackUnorm2x16(0xffff3333u * uint(one)))", [0.5, -1, 0.2, 1]],
  ["unpackSnorm4x8(0x80817f00u * uint(one))", [0, 1, -1, -1]],
  ["vec4(unpackHalf2x16(0xc1003555u * uint(one)), packHalf2x16(F4(1.5, -2, 0, 0).xy) ^ 0xc0003e01u, 0)", [0.33325, -2.5, 1, 0]],
  ["vec4(isnan(uintBitsToFloat(uvec2(0x7fc00000u, 0x7f800000u) * uint(one))), isinf(uintBitsToFloat(uvec2(0x7fc00000u, 0xff800000u) * uint(one))))", [1, 0, 0, 1]],
];
const HLSL = [
  ...named("log10", POSITIVE),
  each("round", toEven, A), each("frac", (x) => x - Math.floor(x), A), each("atan2", Math.atan2, A, B),
  each("fmod", (x, y) => x % y, A, B), each("rsqrt", (x) => x ** -0.5, POSITIVE), each("rcp", (x) => 1 / x, A),
  each("lerp", (x, y, t) => x + (y - x) * t, A, B, UNIT), each("saturate", (x) => clamp(x, 0, 1), A),
  each("mad", (x, y, z) => x * y + z, I, J, J), each("isfinite", () => 1, A),
  [`I4(${I}) % I4(${J})`, I.map((x, i) => x % J[i])], [`I4(${I}) / I4(${J})`, I.map((x, i) => Math.trunc(x / J[i]))],
  [`pow(F4(${A}), -1) + pow(F4(${A}), -3)`, A.map((x) => 1 / x + 1 / x ** 3)],
  [`pow(F4(${A}), 7) * pow(F4(${A}), -5)`, A.map((x) => x * x)],
  [`dst(F4(${A}), F4(${B}))`, [1, A[1] * B[1], A[2], B[3]]],
  [`dot(I4(${I}), I4(${J})) / 16`, Array(4).fill(Math.trunc(dot(I, J) / 16))],
  [`determinant(float4x4(${MATRIX}))`, [53, 53, 53, 53]],
  [`float4(abs(floor(float2x2(F4(${A})))))`, [3, 1, 0, 3]],
];

// Each case has a pixel. F4 and I4 make vectors that depend on `one`.
const branches = (cases, x, store) => cases.map(([code], i) => `if (int(${x}) == ${i}) ${store}(${code});`).join("\n");
const glsl = (cases, one) => temporaryFile("functions.frag", `#version 450
  #define F4(x, y, z, w) (vec4(x, y, z, w) * one)
  #define I4(x, y, z, w) (ivec4(x, y, z, w) * int(one))
  ${one ? "const float one = 1.0" : "uniform float one"};
  out vec4 color;
  void main() { ${branches(cases, "gl_FragCoord.x", "color = vec4")} }`);
const hlsl = (cases, one) => temporaryFile("functions.hlsl", `
  #define F4(x, y, z, w) (float4(x, y, z, w) * one)
  #define I4(x, y, z, w) (int4(x, y, z, w) * int(one))
  ${one ? "static const float one = 1" : "float one"};
  float4 main(float4 position : SV_Position) : SV_Target { ${branches(cases, "position.x", "return ")} return 0; }`);

for (const [language, write, all] of [["GLSL", glsl, [...SHARED, ...GLSL, ...GLSL_BITS]], ["HLSL", hlsl, [...SHARED, ...HLSL]]])
  for (const target of ["wgsl", "glsl", "essl300", "essl100", "hlsl", "msl"].filter((name) => settings.targets?.includes(name) ?? true))
    for (const constant of [false, true])
      test(`${language}'s functions ${constant ? "as constants" : "at run time"} in ${target}`, async () => {
        const lacking = ([code]) => target === "essl100" && code.startsWith("isfinite");
        const cases = all.filter((row) => !lacking(row) && (target !== "essl100" || !GLSL_BITS.includes(row)));
        const converted = await convert(write(cases, constant), target);
        if (settings.convertOnly) return;
        const result = await run(converted, { size: [cases.length, 1], set: constant ? {} : { one: 1 } });
        cases.forEach(([code, expected], i) => assertClose(result.pixel(i, 0), expected, code, 0.003));
      });
