// Changes a token or two of valid shaders. Whatever shxlate then accepts must be valid in the target.
// To look at more than the tests do: node tests/fuzz/mutants.mjs [-p PROGRAM] [-t TARGETS] FIRST_SEED COUNT [SHADER...]
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Random } from "../differential/random.mjs";
import { ROOT, convert, temporaryFile, validate } from "../harness/index.mjs";
import { readCommandLine, settings } from "../harness/settings.mjs";
import { stopWorkers } from "../harness/worker.mjs";

const TOKEN = /\/\/.*|\/\*[^]*?\*\/|#.*|\d[\w.]*|\w+|[-+*/%<>=!&|^]+|\s+|./g;
const FAMILIES = [
  "float float2 float3 float4 int int2 uint uint3 bool bool2 half3 float2x2 float3x3 float4x3 void",
  "float vec2 vec3 vec4 int ivec2 uint uvec3 bool bvec2 mat2 mat3 mat4x3 void",
  "+ - * / % << >> & | ^ && || == != < >=",
  "= += -= *= /= %= <<= &=",
  "in out inout const uniform static",
  "break continue discard return",
  "x y w xy xx zyx rgb xyzw",
].map((words) => words.split(" "));
const NUMBERS = "0 1 2 5 -1 33 0.0 1.5 1e38 2u 2147483647 4294967295u true".split(" ");

const SHADERS = ["checker", "glsl", "hlsl", "lowering", "resources", "reshade", "shadertoy", "wgsl"]
  .flatMap((folder) => readdirSync(join(ROOT, "tests", folder)).map((name) => join(ROOT, "tests", folder, name)))
  .filter((path) => /\.(vert|frag|comp|glsl|hlsl|fx)$/.test(path))
  .filter((path) => !/^\/\/ (error|flags|with|input)\b/m.test(readFileSync(path, "utf8")));

function mutate(text, random) {
  const tokens = text.match(TOKEN);
  const places = [...tokens.keys()].filter((at) => /^(\w|[-+*%<>=!&|^]|\/=?$)/.test(tokens[at]));
  const at = random.pick(places);
  const old = tokens[at];
  const isWord = (token) => /^[a-z_]/i.test(token);
  const nearby = places.filter((place) => Math.abs(place - at) < 150).map((place) => tokens[place]);
  tokens[at] = random.oneOf([
    ...FAMILIES.map((family) => family.includes(old) && (() => random.pick(family))),
    /^\d/.test(old) && (() => random.pick(NUMBERS)),
    /^\w/.test(old) && (() => random.pick(nearby.filter(isWord))),
    () => random.chance(20) && random.pick([" ", `-${old}`, `${old}++`, `${old}[1]`, `${old}.x`]),
  ]) ?? old;
  const lines = tokens.join("").split("\n");
  if (random.chance(20)) lines.splice(random.below(lines.length), 0, ...lines.splice(random.below(lines.length), 1));
  return { text: lines.join("\n"), change: `${old} -> ${tokens[at]}` };
}

/** Resolves to whether the mutant was accepted, and rejects if its output is invalid. */
export async function tryMutant(seed, targets, shaders) {
  const random = new Random(seed);
  const original = random.pick(shaders);
  const { text, change } = mutate(readFileSync(original, "utf8"), random);
  const path = temporaryFile(basename(original), text);
  const target = random.pick(targets);
  const flags = random.chance(25) ? ["-O"] : [];
  let output;
  try {
    output = await convert(path, target, { flags });
    if (!settings.convertOnly) await validate(output);
    return true;
  } catch (error) {
    if (/Required limit|Unsupported feature/.test(error.message)) return true; // which the test's device lacks
    if (!output && /^shxlate exited/.test(error.message) && !/internal error/.test(error.message)) return false;
    const message = `seed ${seed}, ${basename(original)} (${change}) -t ${target} ${flags}: ${error.message}`;
    throw Object.assign(new Error(message, { cause: error }), { text, name: basename(original) });
  }
}

if (process.argv[1] === import.meta.filename) {
  const [first, count, ...shaders] = readCommandLine();
  const tally = { accepted: 0, refused: 0, invalid: 0 };
  for (let seed = +first; seed < +first + +count; seed++) {
    try {
      tally[(await tryMutant(seed, settings.targets ?? ["wgsl", "glsl"], shaders.length ? shaders : SHADERS)) ? "accepted" : "refused"]++;
    } catch (error) {
      tally.invalid++;
      writeFileSync(`mutant-${seed}-${error.name}`, error.text);
      console.log(error.message);
    }
  }
  console.log(tally);
  await stopWorkers();
  process.exit(tally.invalid ? 1 : 0);
}
