// Deep inputs, and small ones that stand for much more. Each is HLSL unless it starts with #version.
export const repeat = (count, line, separator = "\n") => Array.from({ length: count }, (_, i) => line(i)).join(separator);
export const pixel = (before, body) => `${before}\nfloat4 main(float x : TEXCOORD0) : SV_Target {\nint i = (int)x;\n${body}\nreturn x;\n}\n`;
export const fragment = (before, body) => `#version 450\nin float v;\nout vec4 color;\n${before}\nvoid main() {\nfloat x = v;\nint i = int(x);\n${body}\ncolor = vec4(x);\n}\n`;
export const nest = (count, open, middle, close) => open.repeat(count) + middle + close.repeat(count);
export const calls = (count, first, next) => `${first}\n${repeat(count, (i) => next(`f${i + 1}`, `f${i}`))}`;

/** Trees of any depth, each with a depth that must be accepted. */
export const DEEP = {
  brackets: [250, (n) => pixel("", `x = ${nest(n, "(", "x", ")")};`)],
  "a sum": [1000, (n) => pixel("", `x = x${" + x".repeat(n)};`)],
  "a sum of constants": [1000, (n) => pixel("", `x += 1.0${" + 1.0".repeat(n)};`)],
  "a sum with effects": [1000, (n) => pixel("", `x = x${" + x++".repeat(n)};`)],
  "a chain of && with effects": [250, (n) => fragment("", `if (x > 0.${" && x++ > 0.".repeat(n)}) x = 1.;`)],
  "a chain of ?: with effects": [200, (n) => fragment("", `x = ${"x++ > 0. ? x-- : ".repeat(n)} x;`)],
  "a chain of assignments": [250, (n) => pixel("", `${"x += ".repeat(n)} x;`)],
  "a chain of commas": [500, (n) => pixel("", `x = (x${", x++".repeat(n)});`)],
  "a chain of swizzles": [1000, (n) => pixel("", `x = x${".x".repeat(n)};`)],
  negations: [250, (n) => pixel("", `x = ${"- ".repeat(n)} x;`)],
  "nested calls": [250, (n) => pixel("", `x = ${nest(n, "sin(", "x", ")")};`)],
  "nested calls that use an operand twice": [200, (n) => fragment("", `x = ${nest(n, "mod(x, ", "x", ")")};`)],
  "nested out arguments": [150, (n) => pixel("int f(inout float y) { return y++; } static float a[2];", `x = ${nest(n, "f(a[", "i", "])")};`)],
  "nested indices": [250, (n) => pixel("int a[4];", `x = ${nest(n, "a[", "i", "]")};`)],
  "nested blocks": [250, (n) => pixel("", nest(n, "{ x++; ", "", "}"))],
  "nested loops": [100, (n) => pixel("", nest(n, "for (int k = 0; k < i; k++) { x += k; ", "", "}"))],
  "nested do loops": [100, (n) => pixel("", nest(n, "do { if (x > 3) continue; ", "x++;", "} while (x++ < 9);"))],
  "nested switches that fall through": [60, (n) => fragment("", nest(n, "switch (i) { case 0: x++; case 1: x--; default: ", "x++;", "}"))],
  "an else-if chain": [250, (n) => pixel("", repeat(n, (i) => `if (x == ${i}) x = ${i + 1};`, " else "))],
  "an else-if chain with effects": [250, (n) => pixel("", repeat(n, (i) => `if (x++ == ${i}) return ${i};`, " else "))],
  "nested initialisers": [1, (n) => pixel("", `float a[1] = ${nest(n, "{", "x", "}")}; x = a[0];`)],
  "nested namespaces": [30, (n) => pixel(nest(n, "namespace n { ", "float y;", "}"), "")],
  "nested struct definitions": [1, (n) => pixel(`${nest(n, "struct { ", "float y;", "} s;")}`, "")],
  "a chain of structs": [30, (n) => pixel(`${calls(n, "struct f0 { float y; };", (a, b) => `struct ${a} { ${b} y; };`)} f${n} u;`, `f${n} s = u; x = s${".y".repeat(n + 1)};`)],
  "a chain of base structs": [30, (n) => pixel(calls(n, "struct f0 { float y; };", (a, b) => `struct ${a} : ${b} { };`), `f${n} s = (f${n})x; x = s.y;`)],
  "a chain of array types": [7, (n) => pixel(calls(n, "typedef float f0;", (a, b) => `typedef ${b} ${a}[1];`), `f${n} s = (f${n})x; x = (float)s;`)],
  "a chain of calls": [250, (n) => pixel(calls(n, "float f0(float y) { return ddx(y); }", (a, b) => `float ${a}(float y) { return ${b}(y) + 1; }`), `x = f${n}(x);`)],
  "a chain of prototypes": [250, (n) => pixel(`${repeat(n + 1, (i) => `float f${i}(float y);`)}\n${repeat(n, (i) => `float f${i}(float y) { return f${i + 1}(y); }`)} float f${n}(float y) { return y; }`, "x = f0(x);")],
  "a chain of calls with a sampler": [250, (n) => pixel(`sampler2D s; ${calls(n, "float f0(sampler2D t) { return tex2D(t, 0.5).x; }", (a, b) => `float ${a}(sampler2D t) { return ${b}(t); }`)}`, `x = f${n}(s);`)],
  "a chain of deep calls": [3, (n) => pixel(`static float g; ${calls(Math.min(n, 400), "float f0(float y) { return g++; }", (a, b) => `float ${a}(float y) { return ${b}(y)${" + y".repeat(900)}; }`)}`, `x = f${Math.min(n, 400)}(x);`)],
  "a chain of constants": [1000, (n) => pixel(calls(n, "static const float f0 = 1;", (a, b) => `static const float ${a} = ${b} + 1;`), `x /= f${n};`)],
  "a chain of constant arrays": [1000, (n) => pixel(calls(n, "static const int f0[1] = {1};", (a, b) => `static const int ${a}[1] = {${b}[0]};`), `x /= f${n}[0];`)],
  "a chain of globals": [1000, (n) => pixel(calls(n, "float f0;", (a, b) => `static float ${a} = ${b} + 1;`), `x = f${n};`)],
  "a chain of locals": [1000, (n) => pixel("", `${calls(n, "float f0 = x;", (a, b) => `float ${a} = ${b} * 3;`)} if (f${n} > 0) x = ddx(x);`)],
  "a chain of local samplers": [250, (n) => pixel("sampler2D f0;", `${calls(n, "", (a, b) => `sampler2D ${a} = ${b};`)} x = tex2D(f${n}, x).x;`)],
  "a chain of specialisation constants": [250, (n) => fragment(calls(n, "layout(constant_id = 0) const int f0 = 1;", (a, b) => `const int ${a} = ${b} + 1;`), `x = f${n};`)],
};

const N = 1_000_000;
export const doubled = (first, levels = 14) => calls(levels, first, (a, b) => `struct ${a} { ${b} a, b; };`);
const twice = (type) => (a, b) => `float ${a}(${type} t) { return ${b}(t) + ${b}(t); }`;

/** Small inputs that stand for much more. */
export const WIDE = {
  "a huge array zeroed": pixel("", `float a[${N}] = (float[${N}])0; x = a[i];`),
  "a huge array filled": pixel("", `float a[${N}] = (float[${N}])x; x = a[i];`),
  "a huge array unset": pixel(`static float g[${N}];`, `float a[${N}]; x = a[i] + g[i];`),
  "a huge array compared": fragment("", `float a[${N}], b[${N}]; a[i] = x; x = float(a == b);`),
  "a huge array chosen": fragment("", `float a[${N}], b[${N}]; a[i] = x; x = (x > 0. ? a : b)[i];`),
  "a huge array converted": pixel("", `float a[${N}]; a[i] = x; int b[${N}] = (int[${N}])a; x = b[i];`),
  "a huge array in a list": pixel("", `float a[${N}]; a[i] = x; float b[${N + 1}] = {a, 1}; x = b[i];`),
  "a huge array passed": pixel(`void f(inout float a[${N}]) { a[1]++; }`, `float a[${N}]; f(a); x = a[i];`),
  "a huge uniform array copied": pixel(`float u[${N}];`, `float a[${N}] = u; x = a[i];`),
  "a huge uniform array of bools and matrices": pixel(`struct S { bool b; row_major float2x3 m; }; S u[${N}];`, `S a[${N}] = u; x = a[i].m[0][0];`),
  "a huge std140 array copied": fragment(`layout(std140) uniform U { float u[1000][1000]; };`, "float a[1000][1000] = u; x = a[i][i];"),
  "a huge loose array": fragment(`struct S { float y; }; uniform S u[${N}];`, "x = u[i].y;"),
  "a huge default": pixel(`float u[${N}] = (float[${N}])0;`, "x = u[i];"),
  "a huge constant": pixel(`static const float u[${N}] = (float[${N}])0;`, "x = u[i] + u[5];"),
  "a far offset": fragment("layout(std140) uniform U { float y; layout(offset = 200000000) float z; };", "x = y + z;"),
  "a far register": pixel("cbuffer U { float y : packoffset(c10000000); };", "x = y;"),
  "a far binding": pixel("Texture2D t : register(t2000000000, space2000000000);", "x = t.Load(0).x;"),
  "a far location": fragment("layout(location = 2000000000) out vec4 far;", "far = vec4(x);"),
  "a huge array of textures": pixel(`Texture2D t[${N}]; SamplerState s[${N}];`, "x = t[i].Sample(s[i], x).x;"),
  "arrays of textures and samplers": pixel("Texture2D t[128]; SamplerState s[128];", repeat(40, () => "x = t[i].Sample(s[i], x).x;")),
  "a huge array of buffers": fragment(`uniform U { float y; } u[${N}];`, "x = u[i].y;"),
  "a huge array of structs with samplers": fragment(`struct S { sampler2D t; float y; }; uniform S u[${N}];`, "x = texture(u[i].t, vec2(u[i].y)).x;"),
  "a huge varying": fragment(`in float w[${N}];`, "x = w[i];"),
  "a huge parameter of an entry point": `float4 main(float a[${N}] : TEXCOORD0) : SV_Target { return a[1]; }`,
  "a huge element of a buffer": `struct S { float3 a[${N}]; }; RWStructuredBuffer<S> b; [numthreads(1, 1, 1)] void main() { b[0] = b[1]; }`,
  "a huge load of bytes": `struct S { float a[${N}]; }; RWByteAddressBuffer b; [numthreads(1, 1, 1)] void main() { b.Store<S>(0, b.Load<S>(4)); }`,
  "huge shared atomics copied": `groupshared uint a[${N}], b[${N}]; [numthreads(1, 1, 1)] void main() { InterlockedAdd(a[0], 1); b = a; a = b; }`,
  "structs that double, zeroed": pixel(doubled("struct f0 { float y; };"), `f14 s = (f14)0; x = s${".a".repeat(14)}.y;`),
  "structs that double, compared": fragment(doubled("struct f0 { float y; };"), "f14 s, t; x = float(s == t);"),
  "structs that double, as a uniform": pixel(`${doubled("struct f0 { bool y; };")} f14 u;`, `f14 s = u; x = s${".a".repeat(14)}.y;`),
  "structs that double, with samplers": fragment(`${doubled("struct f0 { sampler2D y; };")} uniform f14 u;`, `x = texture(u${".a".repeat(14)}.y, vec2(x)).x;`),
  "structs that double, as a varying": `${doubled("struct f0 { float y : TEXCOORD; };")} float4 main(f14 s) : SV_Target { return 1; }`,
  "empty structs that double": pixel(doubled("struct f0 { };"), "f14 s = (f14)0; f14 t = s;"),
  "empty arrays that multiply": pixel(`struct E { }; E u[${N}][${N}];`, `E s[${N}][${N}] = u;`),
  "constants that double": pixel(`${doubled("struct f0 { float y; };")} static const f0 c0 = {1}; ${repeat(14, (k) => `static const f${k + 1} c${k + 1} = {c${k}, c${k}};`)}`, `x /= c14${".a".repeat(14)}.y;`),
  "constant sums that double": pixel(calls(60, "static const float f0 = 1;", (a, b) => `static const float ${a} = ${b} + ${b};`), "x /= f60;"),
  "calls that double": pixel(`static float g; ${calls(60, "float f0(float t) { return ddx(t) + g++; }", twice("float"))}`, "if (x > 0) x = f60(x);"),
  "calls with a sampler that double": pixel(`sampler2D s; ${calls(60, "float f0(sampler2D t) { return tex2D(t, 0.5).x; }", twice("sampler2D"))}`, "x = f60(s);"),
  "calls with every order of samplers": (() => {
    const names = [..."abcdefghij"];
    const list = names.map((name) => `sampler2D ${name}`).join(", ");
    const first = `float f0(${list}) { return ${names.map((name) => `tex2D(${name}, 0.5).x`).join(" + ")}; }`;
    const next = (a, b) => `float ${a}(${list}) { return ${b}(${[...names.slice(1), "a"]}) + ${b}(b, a, ${names.slice(2)}); }`;
    return pixel(`sampler2D ${names}; ${calls(60, first, next)}`, `x = f60(${names});`);
  })(),
  "choices of textures that multiply": pixel(`Texture2D s, t; float f(${repeat(30, (k) => `Texture2D t${k}`, ", ")}) { return t0.Load(0).x + t29.Load(0).x; }`, `x = f(${repeat(30, (k) => `x > ${k} ? s : t`, ", ")});`),
  "templates that double": pixel("template<int n> float f(float y) { return f<n * 2>(y) + f<n * 2 + 1>(y); }", "x = f<1>(x);"),
  "a long fall-through": fragment("", `switch (i) { ${repeat(3000, (k) => `case ${k}: x += ${k}.;`)} }`),
  "a loop of two billion turns": pixel("", "[unroll] for (int k = 0; k < 2000000000; k++) x += k;"),
};
