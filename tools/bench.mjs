// Prints the tables of docs/performance.md. Usage: node tools/bench.mjs BUILD [corpus|pairs|start|growth|batch|wasm]...
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { GROWTH, LANGUAGES } from "./bench_inputs.mjs";

const TARGETS = ["wgsl", "hlsl", "msl", "glsl", "essl300", "vulkan"];
const SIZES = { small: 8, large: 400 };

const [build, ...chosen] = process.argv.slice(2);
const program = join(build, "shxlate");
const scratch = mkdtempSync(join(tmpdir(), "shxlate-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

/** @type {(name: string, text: string) => string} */
function save(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

/** @type {(runs: number, ...words: string[]) => { microseconds: number, kilobytes: number }} */
function measure(runs, ...words) {
  const [microseconds, kilobytes] = execFileSync(join(build, "measure"), [`${runs}`, ...words], { encoding: "utf8" })
    .split(" ")
    .map(Number);
  return { microseconds, kilobytes };
}

/** @type {(runs: number, path: string, target?: string) => ReturnType<typeof measure>} */
const measureCommand = (runs, path, target = "wgsl") => measure(runs, "process", program, path, "-t", target);

/** Those of one call of shx_convert. @type {(path: string, target: string) => number} */
function instructions(path, target) {
  const callgrind = ["--tool=callgrind", "--toggle-collect=shx_convert", `--callgrind-out-file=${scratch}/profile`];
  const run = spawnSync("valgrind", [...callgrind, join(build, "measure"), "1", "library", path, target]);
  if (run.error) throw new Error("counting instructions needs valgrind");
  return Number(/Collected : (\d+)/.exec(run.stderr.toString())?.[1]);
}

/** Without comments, indentation, empty lines and what the built-in headers add. @type {(path: string) => number} */
function preprocessedBytes(path) {
  const input = readFileSync(path, "utf8").replace(/^\s*#\s*(include|version|pragma).*/gm, "");
  return execFileSync("cpp", ["-P", "-undef", "-w"], { input, encoding: "utf8", maxBuffer: Infinity }).replace(/^\s+/gm, "").length;
}

/** @type {(title: string, headings: string[], rows: (string | number)[][]) => void} */
function show(title, headings, rows) {
  const digits = (/** @type {number} */ value) => value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);
  const lines = [headings, headings.map(() => "---"), ...rows];
  const cells = lines.map((line) => line.map((cell) => (typeof cell === "number" ? digits(cell) : cell)));
  console.log(`\n${title}\n\n${cells.map((line) => `| ${line.join(" | ")} |`).join("\n")}`);
}

const COSTS = ["Preprocessed bytes", "Instructions a byte", "Library, MB/s", "Command, ms", "Peak memory, MB"];

/** @type {(path: string, target: string) => number[]} */
function costs(path, target) {
  const bytes = preprocessedBytes(path);
  const command = measureCommand(20, path, target);
  const speed = bytes / measure(20, "library", path, target).microseconds;
  return [bytes, instructions(path, target) / bytes, speed, command.microseconds / 1000, command.kilobytes / 1024];
}

const tiny = () => save("tiny.frag", "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(1); }\n");

/** @type {Record<string, () => void | Promise<void>>} */
const TABLES = {
  corpus() {
    const paths = readdirSync("corpus", { withFileTypes: true })
      .filter((entry) => entry.isFile() && /\.(fx|hlsl|glsl|vert|frag|comp|shader)$/.test(entry.name))
      .map((entry) => join("corpus", entry.name));
    show("corpus/ to WGSL", ["Input", ...COSTS], paths.map((path) => [basename(path), ...costs(path, "wgsl")]));
  },

  pairs() {
    for (const [size, count] of Object.entries(SIZES)) {
      const rows = Object.entries(LANGUAGES).flatMap(([name, make]) => {
        const path = save(name, make(count));
        return TARGETS.map((target) => [name.split(".")[0], target, ...costs(path, target)]);
      });
      show(`Every pair, on a ${size} generated input`, ["From", "To", ...COSTS], rows);
    }
  },

  start() {
    const empty = measure(300, "process", join(build, "empty")).microseconds;
    const paths = [tiny(), ...Object.entries(LANGUAGES).map(([name, make]) => save(name, make(1)))];
    const times = paths.map((path) => measureCommand(300, path).microseconds);
    const rows = times.map((time, i) => [basename(paths[i]), time, time / empty]);
    show("Start-up", ["Input", "Microseconds", "Ratio"], [["an empty C program", empty, 1], ...rows]);
  },

  growth() {
    const base = measureCommand(20, tiny());
    const rows = Object.entries(GROWTH).map(([name, [count, make]]) => {
      const [few, many] = [count, 10 * count].map((n) => measureCommand(5, save("growth.hlsl", make(n))));
      const time = (many.microseconds - base.microseconds) / (few.microseconds - base.microseconds);
      const perByte = ((many.kilobytes - base.kilobytes) * 1024) / preprocessedBytes(join(scratch, "growth.hlsl"));
      return [name, `${count}`, time, many.kilobytes / few.kilobytes, perByte];
    });
    show("Ten times as many", ["Of", "From", "Time", "Memory", "Memory for each byte"], rows);
  },

  batch() {
    const rows = [1000, 10000].flatMap((count) => {
      const folder = join(scratch, `batch${count}`);
      mkdirSync(folder);
      for (let i = 0; i < count; i++) writeFileSync(join(folder, `${i}.frag`), LANGUAGES["glsl.frag"](10 + (i % 40)));
      return [...new Set([1, 2, availableParallelism()])].map((threads) => {
        const runs = [0, 1, 2].map((run) => {
          const output = `${folder}-${threads}-${run}/`;
          const start = performance.now();
          const { kilobytes } = measure(1, "process", program, folder, "-t", "wgsl", "-q", `-j${threads}`, "-o", output);
          const seconds = (performance.now() - start) / 1000;
          rmSync(output, { recursive: true });
          return [seconds, kilobytes / 1024];
        });
        return [`${count}`, `${threads}`, ...runs.sort((a, b) => a[0] - b[0])[0]];
      });
    });
    show("A folder in one call", ["Shaders", "Threads", "Seconds", "Peak memory, MB"], rows);
  },

  async wasm() {
    if (!existsSync(join(build, "npm/index.js"))) return console.log("\nWebAssembly is measured after `make npm`.");
    const converter = await (await import(resolve(build, "npm/index.js"))).load();
    // WebAssembly keeps its memory between conversions, so glibc must too.
    process.env.MALLOC_TRIM_THRESHOLD_ = process.env.MALLOC_MMAP_THRESHOLD_ = `${32 << 20}`;
    const rows = Object.entries(SIZES).flatMap(([size, count]) =>
      [[], ["manifest"]].map((manifest) => {
        const source = LANGUAGES["glsl.frag"](count);
        const runs = 100_000 / count;
        let least = Infinity;
        for (let run = 0; run < runs; run++) {
          const start = performance.now();
          if (!converter.convert(source, { noManifest: !manifest.length }).ok) throw new Error("the input did not convert");
          least = Math.min(least, (performance.now() - start) * 1000);
        }
        const native = measure(runs, "library", save("glsl.frag", source), "wgsl", ...manifest).microseconds;
        return [size, manifest.length ? "yes" : "no", native, least, least / native];
      }),
    );
    const files = ["core.wasm", "core.js", "index.js"].map((name) => readFileSync(join(build, "npm", name)));
    const size = (/** @type {(file: Buffer) => Buffer} */ compress) => Math.round(files.reduce((sum, file) => sum + compress(file).length, 0) / 1000);
    const title = `WebAssembly and its scripts: ${size(gzipSync)} KB with gzip, ${size(brotliCompressSync)} KB with Brotli`;
    show(title, ["Input", "Manifest", "Native, microseconds", "WebAssembly", "Ratio"], rows);
  },
};

console.log(`${cpus()[0].model}, ${availableParallelism()} cores. Times are the least of several runs.`);
for (const name of chosen.length ? chosen : Object.keys(TABLES)) {
  if (!Object.hasOwn(TABLES, name)) throw new Error(`choose from: ${Object.keys(TABLES).join(", ")}`);
  await TABLES[name]();
}
