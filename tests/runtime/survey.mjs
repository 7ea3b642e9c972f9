// Measures the runtimes and the ports on many shaders: node tests/runtime/survey.mjs [-p PROGRAM] CHECK LIST
// Each line of LIST is a shader's path, and maybe options, with tabs between them. docs/runtime.md has the checks.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { shxlate } from "../harness/index.mjs";
import { readCommandLine, scratch, settings } from "../harness/settings.mjs";
import { nodeWorker, serve, stopWorkers } from "../harness/worker.mjs";
import { playLikeRender, render, shareDifferent } from "./support.mjs";

const [SIZE, FRAMES, TOLERANCE] = [[256, 144], 3, 0.02];
const PORT_OPTIONS = ["--size", "64x36", "--time", "1"];

if (process.env.SHXLATE_SURVEY_PROGRAM) {
  settings.program = process.env.SHXLATE_SURVEY_PROGRAM;
  await serve({ play: ({ path, flags, techniques }) => playLikeRender(path, SIZE, FRAMES, { flags, techniques }) });
}

const [check, list] = readCommandLine();
// A crash or a hang of the driver then fails one shader only.
process.env.SHXLATE_SURVEY_PROGRAM = settings.program;
const web = nodeWorker("The web runtime", new URL(import.meta.url));

async function runs(path, flags, passed) {
  const played = await web.call("play", { path, flags, techniques: /\.fx$/i.test(path) ? "all" : undefined });
  passed("runs in the web runtime");
  return played;
}

async function runtimes(path, flags, passed) {
  const played = await runs(path, flags, passed);
  const techniques = /\.fx$/i.test(path) ? played.techniques.flatMap((name) => ["--technique", name]) : [];
  const rendered = await render(
    scratch(),
    path,
    "--size",
    SIZE.join("x"),
    "--time",
    "1",
    "--frames",
    `${FRAMES}`,
    ...techniques,
    ...flags,
  );
  const share = shareDifferent(played, rendered);
  if (share > TOLERANCE) throw new Error(`${(100 * share).toFixed(1)}% of pixels differ`);
  passed("draws the same picture under render");
}

const port = (target, extension) => async (path, flags, passed) => {
  const folder = join(scratch(), "port/");
  const made = await shxlate([path, "-t", target, "-o", folder, ...flags]);
  if (made.status) throw new Error(made.stderr);
  passed("is ported");
  const stem = path.replace(/.*\/|\.[^.]*$/g, "");
  const compared = await shxlate(["diff", path, join(folder, `${stem}.${extension}`), ...PORT_OPTIONS, ...flags]);
  if (compared.status) throw new Error(compared.stdout + compared.stderr);
  passed("draws the same picture");
};

const CHECKS = { runs, runtimes, reshade: port("reshade", "fx"), shaderlab: port("shaderlab", "shader") };
if (!CHECKS[check] || !list)
  throw new Error(`usage: ${fileURLToPath(import.meta.url)} ${Object.keys(CHECKS).join("|")} LIST`);
const lines = readFileSync(list, "utf8").split("\n").filter(Boolean);
const counts = new Map();
for (const [path, ...flags] of lines.map((line) => line.split("\t"))) {
  await CHECKS[check](path, flags, (what) => counts.set(what, (counts.get(what) ?? 0) + 1)).catch(({ message }) => {
    const reason = message.split("\n").filter((line) => line && !/note:|warning:|exited with/.test(line));
    console.log(`${path}: ${reason.slice(0, 2).join(" ").slice(0, 400)}`);
  });
}
await stopWorkers();
for (const [what, count] of counts)
  console.log(`${count} of ${lines.length} (${((100 * count) / lines.length).toFixed(1)}%): ${what}`);
process.exit(0);
