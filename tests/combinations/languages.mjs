// How each language spells types, declares variables and frames a shader.
import { scalarsOf } from "./types.mjs";

const initialized = (list, prefix, writable) => ({
  writable,
  declare(program, { type, values }, name) {
    program[list].push(`${prefix}${program.declare(type, name)} = ${program.initializer(type, values)};`);
    return name;
  },
});

const shared = (prefix) => ({
  writable: true,
  isShared: true,
  declare(program, { type, values }, name) {
    if (program.stage !== "compute") return undefined;
    const start = initialized("statements", "").declare(program, { type, values }, program.name("start"));
    program.globals.push(`${prefix} ${program.declare(type, name)};`);
    program.statements.push(`${name} = ${start};`);
    return name;
  },
});

const returned = {
  declare(program, { type, values }, name) {
    if (type.element && !program.language.constructsAll) return undefined;
    program.globals.push(`${program.spell(type)} ${name}() { ${program.declare(type, "made")} = ${program.initializer(type, values)}; return made; }`);
    return `${name}()`;
  },
};

/** A variable that the host fills. `write` gives its declaration, the text that reads it, and its name in the manifest. */
const filled = (write, writable) => ({
  writable,
  isShared: writable,
  declare(program, variable, name) {
    const [declaration, text = name, inManifest = text, truth = 1] = write(program, variable.type, name, program.declareMember({ ...variable, name }));
    if (!declaration) return undefined;
    program.globals.push(declaration);
    program.set[inManifest] = scalarsOf(variable.type).map(({ scalar }, i) => variable.values[i] * (scalar === "bool" ? truth : 1));
    return text;
  },
});

// The manifest gives all the dimensions of an array as one, which is too little to name its parts in OpenGL.
const hasGrid = (type) => (type.element ? !!type.element.element || type.element.shape?.length === 2 || hasGrid(type.element) : type.members?.some(({ type }) => hasGrid(type)));
const loose = (prefix) => filled((program, type, name, member) => (hasGrid(type) ? [] : [`${prefix}${member};`]));

const neighbour = (program) => (program.random.chance(50) ? `${program.declareMember({ type: program.anyType(1), name: program.name("m") })}; ` : "");

const FXC_TRUE = 0xffffffff;
const structured = (kind) =>
  filled((program, type, name) => (type.element ? [] : [`${kind}<${program.spell(type)}> ${name};`, `${name}${program.index(0)}`, name, FXC_TRUE]), /RW/.test(kind));

const HLSL_SPELLING = {
  smallest: 1,
  hasMatrix: () => true,
  hasMatrixSwizzles: true,
  spell: ({ scalar, shape }) => scalar + shape.join("x"),
  order: (order) => (order ? `${order} ` : ""),
};
const LOCALS = [initialized("statements", "", true), initialized("statements", "const "), returned];
const STATICS = [initialized("globals", "static ", true), initialized("globals", "static const "), shared("groupshared")];

const hlsl = {
  ...HLSL_SPELLING,
  name: "hlsl",
  file: () => "combination.hlsl",
  hasArraysOfArrays: true,
  homes: [
    ...LOCALS,
    ...STATICS,
    initialized("statements", "static ", true),
    loose(""),
    filled((program, type, name, member) => [`cbuffer ${program.name("Block")} { ${neighbour(program)}${member}; ${neighbour(program)}};`]),
    structured("StructuredBuffer"),
    structured("RWStructuredBuffer"),
    structured("RWStructuredBuffer"),
  ],
  frames: {
    compute: (parameters, body) => `RWStructuredBuffer<float> result;
[numthreads(1, 1, 1)] void main(uint3 id : SV_DispatchThreadID${parameters}) {\nint zero = id.x; float sum = 0;\n${body}\nresult[0] = sum;\n}`,
    fragment: (parameters, body) => `float4 main(float4 position : SV_Position${parameters}) : SV_Target {
int zero = position.z < 0; float sum = 0;\n${body}\nreturn sum;\n}`,
    vertex: (parameters, body) => `float4 main(uint id : SV_InstanceID${parameters}) : SV_Position {\nint zero = id; float sum = 0;\n${body}\nreturn sum;\n}`,
  },
};

const COVER = "float4 cover(uint id : SV_VertexID) : SV_Position { return float4(id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0, 1); }";
const reshade = {
  ...HLSL_SPELLING,
  name: "reshade",
  file: () => "combination.fx",
  smallest: 2,
  order: () => "",
  homes: [...LOCALS, ...STATICS, loose("uniform ")],
  frames: {
    compute: (parameters, body) => `texture result { Format = R32F; }; storage<float> results { Texture = result; };
void main(uint3 id : SV_DispatchThreadID${parameters}) {\nint zero = id.x; float sum = 0;\n${body}\ntex2Dstore(results, 0, sum);\n}
technique T { pass { ComputeShader = main<1, 1>; DispatchSizeX = 1; DispatchSizeY = 1; } }`,
    fragment: (parameters, body) => `${COVER}\n${hlsl.frames.fragment(parameters, body)}\ntechnique T { pass { VertexShader = cover; PixelShader = main; } }`,
    vertex: (parameters, body) => `${hlsl.frames.vertex(parameters, body).replace("InstanceID", "VertexID")}
float4 paint() : SV_Target { return 1; }\ntechnique T { pass { VertexShader = main; PixelShader = paint; } }`,
  },
};

const block = (kind, layouts) =>
  filled((program, type, name, member) => {
    const [blockName, instance] = [program.name("Block"), program.random.pick(["", program.name("block")])];
    const layout = `layout(${program.random.pick(layouts)}, ${program.random.pick(["row_major", "column_major"])})`;
    return [`${layout} ${kind} ${blockName} { ${neighbour(program)}${member}; ${neighbour(program)}} ${instance};`, instance ? `${instance}.${name}` : name, name];
  }, kind === "buffer");

const glsl = {
  name: "glsl",
  file: (stage) => `combination.${stage.slice(0, 4)}`,
  smallest: 2,
  hasMatrix: (scalar) => scalar === "float" || scalar === "double",
  hasArraysOfArrays: true,
  constructsAll: true,
  spell: ({ scalar, shape }) => (shape.length ? `${scalar === "float" ? "" : scalar[0]}${shape.length > 1 ? "mat" : "vec"}${shape.join("x")}` : scalar),
  order: () => "",
  homes: [
    ...LOCALS,
    initialized("globals", "", true),
    initialized("globals", "const "),
    shared("shared"),
    loose("uniform "),
    block("uniform", ["std140"]),
    block("readonly buffer", ["std140", "std430"]),
    block("buffer", ["std140", "std430"]),
    block("buffer", ["std140", "std430"]),
  ],
  heading: "#version 450\n",
  frames: {
    compute: (_, body) => `layout(std430) buffer Result { float result; };
layout(local_size_x = 1) in;\nvoid main() {\nint zero = int(gl_GlobalInvocationID.x); float sum = 0.0;\n${body}\nresult = sum;\n}`,
    fragment: (_, body) => `out vec4 color;\nvoid main() {\nint zero = int(gl_FragCoord.z < 0.0); float sum = 0.0;\n${body}\ncolor = vec4(sum);\n}`,
    vertex: (_, body) => `void main() {\nint zero = gl_InstanceID; float sum = 0.0;\n${body}\ngl_Position = vec4(sum);\n}`,
  },
};

export const LANGUAGES = { hlsl, reshade, glsl };

export function sourceOf({ language, stage, globals, parameters, statements }) {
  const entry = language.frames[stage](parameters.map((parameter) => `, ${parameter}`).join(""), statements.join("\n"));
  return `${language.heading ?? ""}${globals.join("\n")}\n${entry}\n`;
}
