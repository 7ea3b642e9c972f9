// Compiles MSL with clang against the stand-in library, and reads the attributes that clang passes over.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, readdirSync, renameSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { succeed, temporaryFile } from "../convert.mjs";
import { TOOLS } from "../settings.mjs";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const LANGUAGE = ["-std=c++17", "-fdeclspec", "-fwrapv", "-ffp-contract=off", "-fno-exceptions", "-fno-rtti", "-w"];
const METAL = [...LANGUAGE, "-Xclang", "-cl-single-precision-constant", "-nostdinc"];
export const STAGES = ["vertex", "fragment", "compute"];
/** The words that each input and output has in a lane's record: enough for eight clip distances. */
export const SLOT = 8;

/** The precompiled header and the host's object file, kept with the tools until their sources change. */
async function buildLibrary() {
  const names = readdirSync(HERE).filter((name) => !name.endsWith(".mjs"));
  const hash = createHash("sha256").update((await succeed("clang", ["--version"])).stdout);
  for (const name of names) hash.update(readFileSync(join(HERE, name)));
  const folder = join(TOOLS, `metal-${hash.digest("hex").slice(0, 16)}`);
  const make = async (name, args) => {
    const partial = join(folder, `${process.pid}.${name}`);
    await succeed("clang++", [...args, "-o", partial]);
    renameSync(partial, join(folder, name));
  };
  if (!existsSync(join(folder, "metal.pch"))) {
    mkdirSync(folder, { recursive: true });
    for (const name of names) {
      copyFileSync(join(HERE, name), join(folder, name));
      // A precompiled header remembers when its sources were written.
      utimesSync(join(folder, name), 1, 1);
    }
    await make("host.o", [...LANGUAGE, "-O1", "-c", join(folder, "host.cpp")]);
    await make("metal.pch", [...METAL, "-x", "c++-header", join(folder, "metal_stdlib")]);
  }
  return folder;
}

let library;

async function compile(code, args) {
  const folder = await (library ??= buildLibrary());
  // What an address space or an attribute means in Metal, where C++ has to be told.
  const input = code.replace(/^(\s+)threadgroup (?=[^&]*;)/gm, "$1static ").replace(/\[\[function_constant\(\d+\)\]\]/g, "{}");
  const header = ["-include-pch", join(folder, "metal.pch"), "-I", folder];
  await succeed("clang++", [...METAL, ...header, "-x", "c++", "-", ...args(folder)], { input });
}

export const check = (code) => compile(code, () => ["-fsyntax-only"]);

/** `{ type, name, attribute, index }` for each `type name [[attribute(index)]]` in a text. */
function declarationsIn(text) {
  const pattern = /\s*([^;[\]]+?)\s*\b(\w+)\s+\[\[(\w+)(?:\((?:locn)?(\w+)\))?([^\]]*)\]\](?:\s*\[(\d+)\])?[,;]?/g;
  return [...text.matchAll(pattern)].map(([, type, name, attribute, index, more, count]) => {
    return { type, name, attribute, index: Number(index), more, count: Number(count) };
  });
}

/** The entry point's `parameters`, and its `inputs` and `outputs` whether they are in structs or not. */
export function readSignature({ code, name, stage }) {
  const plain = code.replace(/\/\/.*|\/\*[^]*?\*\/|^#.*/gm, "");
  const heading = new RegExp(String.raw`\b(?:vertex|fragment|kernel)\s+(\w+)\s+${name}\(([^{]*)\)\s*\{`).exec(plain);
  if (!heading) throw new Error(`there is no entry point ${name}`);
  const [, result, list] = heading;
  const members = (type) => {
    const body = new RegExp(String.raw`struct ${type} \{([^}]*)\}`).exec(plain)?.[1];
    return body && declarationsIn(body);
  };
  const parameters = declarationsIn(list);
  const inputs = [];
  for (const parameter of parameters) {
    if (parameter.attribute === "stage_in") inputs.push(...(parameter.members = members(parameter.type)));
    else if (!["buffer", "texture", "sampler"].includes(parameter.attribute)) inputs.push(parameter);
  }
  const direct = { type: result, attribute: stage === "vertex" ? "position" : "color", index: 0 };
  return { name, parameters, inputs, outputs: result === "void" ? [] : (members(result) ?? [direct]) };
}

function callOf({ name, parameters, inputs, outputs }, resources) {
  const get = (input) => `__host::get<${input.type}>(__in + ${SLOT * inputs.indexOf(input)})`;
  const argument = (parameter) => {
    const { type, attribute, index, members } = parameter;
    if (members) return `${type}{${members.map(get).join(", ")}}`;
    if (inputs.includes(parameter)) return get(parameter);
    const found = resources.findIndex(
      ({ kind, binding, stages }) => kind.endsWith(attribute) && binding === index && stages.includes(parameter.stage),
    );
    if (found < 0) throw new Error(`the manifest does not bind ${attribute}(${index})`);
    const memory = `__host::resource(${found})`;
    if (type.endsWith("&")) return `*(${type.slice(0, -1)}*)${memory}`;
    return type.endsWith("*") ? `(${type})${memory}` : `${type}(${memory})`;
  };
  const call = `::${name}(${parameters.map(argument).join(", ")});`;
  const puts = outputs.map(({ name }, i) => `__host::put(__out + ${SLOT * i}, __result${name ? `.${name}` : ""});`);
  return outputs.length ? `auto __result = ${call} ${puts.join(" ")}` : call;
}

/** Builds a program that runs the scene's stages. Resolves to its path and each stage's signature. */
export async function build(scene) {
  const present = STAGES.filter((stage) => scene[stage]);
  const signatures = Object.fromEntries(present.map((stage) => [stage, readSignature(scene[stage])]));
  const calls = present.map((stage) => {
    for (const parameter of signatures[stage].parameters) parameter.stage = stage;
    return `if (__stage == ${STAGES.indexOf(stage)}) { ${callOf(signatures[stage], scene.resources)} }`;
  });
  const invoke = `static void __invoke(uint __stage, const uint *__in, uint *__out) {\n${calls.join("\n")}\n}
void __host::invoke(uint stage, const uint *in, uint *out) { __invoke(stage, in, out); }\n`;
  const program = temporaryFile("shader", "");
  await compile(scene[present[0]].code + invoke, (folder) => ["-x", "none", join(folder, "host.o"), "-o", program]);
  return { program, signatures };
}
