// Runs the fuzzer for each reader in turn: node tests/fuzz/fuzz.mjs BUILD SECONDS [READER...]
// Seeds come from corpus/ and tests/, from tests/combinations/, and from what FXC makes of tests/bytecode/. More can be put in BUILD/corpus/READER/.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { LANGUAGES } from "../combinations/languages.mjs";
import { wildShader } from "../combinations/wild.mjs";
import { ROOT, execute, fxc, temporaryFile } from "../harness/index.mjs";
import { stopWorkers } from "../harness/worker.mjs";

const LARGEST_INPUT = 16384;
const COMBINATIONS = 2000;
const TWO_KERNELS = "#pragma kernel main\n#pragma kernel other main=other\n";
// With this many features, the entropic schedule takes nearly all the time.
const TUNING = ["-entropic=0", "-len_control=0", "-mutate_depth=3"];

const projectFiles = ["corpus", "tests"]
  .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true }))
  .filter((entry) => entry.isFile() && !/\.(mjs|snap|c|py)$/.test(entry.name))
  .map((entry) => join(entry.parentPath ?? entry.path, entry.name));

const texts = (name, content = /./) => () =>
  projectFiles.filter((path) => name.test(path)).map((path) => readFileSync(path)).filter((bytes) => content.test(bytes));

/** What compiles, of the files under one of the profiles. */
const compiled = (name, profiles) => async () => {
  const results = [];
  for (const path of projectFiles.filter((path) => name.test(path)))
    for (const profile of profiles) {
      const entries = profile.startsWith("fx") ? [""] : ["main", "vertex", "pixel", "vs", "ps"];
      for (const entry of entries) results.push(await fxc(path, profile, entry).catch(() => null));
    }
  return results.filter(Boolean).map(({ bytes }) => bytes);
};

async function spirvModules() {
  const modules = [];
  for (const path of projectFiles.filter((path) => /\.(vert|frag|comp)$/.test(path))) {
    const output = temporaryFile("seed.spv", "");
    const { status } = await execute("glslangValidator", ["-G", "--aml", "--amb", path, "-o", output]);
    if (!status) modules.push(readFileSync(output));
  }
  return modules;
}

const withCombinations = (language, others) => () => [...others(), ...Array.from({ length: COMBINATIONS }, (_, seed) => wildShader(language, seed).source)];

const SEEDS = {
  glsl: withCombinations(LANGUAGES.glsl, texts(/\.(glsl|vert|frag|comp)$/, /\bmain\b/)),
  shadertoy: texts(/\.(glsl|frag)$/, /mainImage/),
  "shadertoy-json": texts(/\.json$/, /renderpass/),
  hlsl: withCombinations(LANGUAGES.hlsl, texts(/\.hlsl$|\/hlsl\/.*\.fx$/)),
  reshade: withCombinations(LANGUAGES.reshade, texts(/\.fx$/)),
  shaderlab: texts(/\.shader$/),
  "unity-compute": () => [...texts(/\.compute$/)(), ...SEEDS.hlsl().filter((text) => /numthreads/.test(text)).map((text) => TWO_KERNELS + text)],
  arb: texts(/\.[vf]p$/),
  dxbc: compiled(/bytecode\/dxbc\/.*\.hlsl$/, ["vs_4_0", "ps_5_0", "cs_5_0"]),
  d3d9: compiled(/bytecode\/d3d9\/.*\.hlsl$/, ["vs_2_0", "ps_2_0", "vs_3_0", "ps_3_0"]),
  "d3d-effect": compiled(/bytecode\/.*\.fx$/, ["fx_2_0", "fx_4_0", "fx_5_0"]),
  spirv: spirvModules,
  scan: async () => [...SEEDS.arb(), ...SEEDS.glsl(), ...(await SEEDS.dxbc()), ...(await SEEDS.d3d9()), ...(await SEEDS["d3d-effect"]())],
};

const [build, seconds, ...chosen] = process.argv.slice(2);
let failed = false;
for (const reader of chosen.length ? chosen : Object.keys(SEEDS)) {
  const folder = join(build, "corpus", reader);
  mkdirSync(folder, { recursive: true });
  for (const seed of await SEEDS[reader]()) writeFileSync(join(folder, createHash("sha1").update(seed).digest("hex")), seed);
  await stopWorkers();
  const options = [`-max_total_time=${seconds}`, `-max_len=${LARGEST_INPUT}`, "-timeout=10", ...TUNING];
  console.log(`== ${reader}`);
  const { status } = spawnSync(join(build, "fuzzer"), [...options, `-artifact_prefix=${join(build, reader)}-`, folder], {
    stdio: "inherit",
    env: { ...process.env, SHX_READER: reader },
  });
  failed ||= status !== 0;
}
process.exit(failed ? 1 : 0);
