// A vertex and a fragment shader that pass values of any type, and the sum that the fragment must give.
import { Random } from "../differential/random.mjs";
import { Program } from "./program.mjs";
import { partsOf, scalarsOf } from "./types.mjs";

const MOST_REGISTERS = 12;

/** The most that a value takes, whichever way its matrices lie. */
const registersOf = (type) => (type.shape ? (type.shape.length === 2 ? Math.max(...type.shape) : 1) : partsOf(type).reduce((sum, part) => sum + registersOf(part.type), 0));

function chooseVaryings(program) {
  const { random } = program;
  const varyings = [];
  for (let tries = 0, used = 0; tries < 5; tries++) {
    const type = program.anyType();
    if (used + registersOf(type) > MOST_REGISTERS) continue;
    const scalars = scalarsOf(type);
    const isFlat = scalars.some(({ scalar }) => scalar !== "float") || random.chance(20);
    const values = scalars.map(({ scalar }) => random.below(scalar === "bool" ? 2 : 9));
    varyings.push({ type, name: program.name("v"), first: used, isFlat, values, isRead: random.chance(75) });
    used += registersOf(type);
  }
  return varyings;
}

/** Writes a varying whole, or part by part. */
function writes(program, { type, name, values }, holder) {
  const left = [...values];
  const write = (part, text) => {
    if (partsOf(part).length && program.random.chance(60))
      return partsOf(part).map((inner, i) => write(inner.type, text + (part.members ? inner.text : program.index(i)))).join(" ");
    return `{ ${program.declare(part, "part")} = ${program.initializer(part, left.splice(0, scalarsOf(part).length))}; ${text} = part; }`;
  };
  return write(type, holder + name);
}

function reads(program, { type, name }, holder) {
  const index = (text) => text.replace(/\[(\d+)\]/g, (_, position) => program.index(position));
  return scalarsOf(type).map(({ text }, i) => `sum += float(${holder}${name}${index(text)}) * ${i + 1}.0;`).join(" ");
}

function hlslFiles(program, varyings, read) {
  const { random, language } = program;
  const declare = (varying) => `${varying.isFlat ? "nointerpolation " : ""}${program.declareMember(varying)} : TEXCOORD${varying.first}`;
  const inStruct = random.chance(50);
  const struct = `struct Passed { float4 position : SV_Position; ${varyings.map((varying) => `${declare(varying)};`).join(" ")} };`;
  const outputs = inStruct ? ["out Passed passed"] : ["out float4 position : SV_Position", ...varyings.map((varying) => `out ${declare(varying)}`)];
  const inputs = inStruct && random.chance(50) ? undefined : ["float4 position : SV_Position", ...varyings.map(declare)];
  const [written, given] = [inStruct ? "passed." : "", inputs ? "" : "passed."];
  const source = `${program.globals.join("\n")}\n${struct}
void vertex(uint id : SV_VertexID, ${outputs.join(", ")}) {
int zero = id / 8;\n${written}position = float4(id == 2 ? 3 : -1, id == 1 ? 3 : -1, 0, 1);
${varyings.map((varying) => writes(program, varying, written)).join("\n")}\n}
float4 fragment(${inputs?.join(", ") ?? "Passed passed"}) : SV_Target {
int zero = ${given}position.z < 0; float sum = 0;\n${read.map((varying) => reads(program, varying, given)).join("\n")}\nreturn sum;\n}
${language.name === "reshade" ? "technique T { pass { VertexShader = vertex; PixelShader = fragment; } }" : ""}`;
  return { [language.file()]: source };
}

function glslFiles(program, varyings, read) {
  const { random, language } = program;
  const [inBlock, hasLocations] = [random.chance(30), random.chance(50)];
  const declare = (direction, list) => {
    const one = (varying) => `${hasLocations ? `layout(location = ${varying.first}) ` : ""}${varying.isFlat ? "flat " : ""}${inBlock ? "" : direction} ${program.declareMember(varying)};`;
    return inBlock ? `${direction} Passed { ${varyings.map(one).join(" ")} } passed;` : list.map(one).join("\n");
  };
  const [start, holder] = [language.heading + program.globals.join("\n"), inBlock ? "passed." : ""];
  return {
    [language.file("vertex")]: `${start}\n${declare("out", varyings)}
void main() {\nint zero = gl_VertexID / 8;\ngl_Position = vec4(gl_VertexID == 2 ? 3 : -1, gl_VertexID == 1 ? 3 : -1, 0, 1);
${varyings.map((varying) => writes(program, varying, holder)).join("\n")}\n}`,
    [language.file("fragment")]: `${start}\n${declare("in", read.toReversed())}\nout vec4 color;
void main() {\nint zero = int(gl_FragCoord.z < 0.0); float sum = 0.0;\n${read.map((varying) => reads(program, varying, holder)).join("\n")}\ncolor = vec4(sum);\n}`,
  };
}

export function varyingShaders(language, seed) {
  const isGlsl = language.name === "glsl";
  const scalars = ["float", "float", "float", "int", "uint", ...(isGlsl ? [] : ["bool"])];
  const program = new Program(language, new Random(seed), { scalars, fewestMembers: 1 });
  const varyings = chooseVaryings(program).filter(({ type }) => language.name !== "reshade" || (type.element ?? type).shape);
  const read = varyings.filter(({ isRead }) => isRead);
  const sum = read.flatMap(({ values }) => values.map((value, i) => value * (i + 1))).reduce((a, b) => a + b, 0);
  return { files: (isGlsl ? glslFiles : hlslFiles)(program, varyings, read), sum };
}
