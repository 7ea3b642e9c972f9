// Makes one test for each target out of a shader with directives.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { assertClose, assertIncludes, assertSnapshot, lookUp } from "./compare.mjs";
import { convert, shxlate } from "./convert.mjs";
import { readDirectives } from "./directives.mjs";
import { readScalar } from "./memory.mjs";
import { TARGETS, play, run, validate } from "./run.mjs";
import { DEFAULT_SIZE } from "./scene.mjs";
import { settings } from "./settings.mjs";

const DEFAULT_TARGETS = ["wgsl", "glsl", "essl300", "hlsl", "msl"];
const ONE_STEP_OF_8_BITS = 0.0045;
const PIXEL_OR_TARGET = /^(\d+,\d+|target\d)$/;
const NEEDS_ES_310 = /local_size_x|numthreads|ComputeShader|#pragma kernel/;

const appliesTo = (target) => ({ subjects }) => !subjects.length || subjects.includes(target);

/** Plain names replace the default targets; `+name` and `-name` change them. */
function chooseTargets(test, source) {
  const signed = (sign) => test.targets.filter((word) => word[0] === sign).map((word) => word.slice(1));
  const plain = test.targets.filter((word) => /^\w/.test(word));
  const alwaysRefused = test.errors.some(({ subjects }) => !subjects.length);
  const usual = DEFAULT_TARGETS.map((name) => (name === "essl300" && NEEDS_ES_310.test(source) ? "essl310" : name));
  const base = plain.length ? plain : alwaysRefused ? ["wgsl"] : test.snapshots.length && !test.expected.length ? [] : usual;
  const mentioned = [...test.errors, ...test.warnings, ...test.contains, ...test.lacks].flatMap(({ subjects }) => subjects);
  const all = new Set([...base, ...signed("+"), ...test.snapshots, ...mentioned]);
  return [...all].filter((target) => !signed("-").includes(target) && (settings.targets?.includes(target) ?? true));
}

/** The diagnostics of this kind are exactly the expected ones: `[FILE:]LINE:COLUMN` and a part of the message. */
function checkDiagnostics(stderr, kind, expected, path) {
  const reported = [...stderr.matchAll(new RegExp(`^(?:(.*?):(\\d+:\\d+): |.*?: )?${kind}: (.*)$`, "gm"))];
  for (const { text } of expected) {
    const [, file = basename(path), position, message] = /^(?:(?:(\S+?):)??(\d+:\d+):? +)?(.*)$/.exec(text);
    const isIt = (line) => line[3].includes(message) && (!position || (line[2] === position && line[1].endsWith(file)));
    const index = reported.findIndex(isIt);
    if (index < 0) throw new Error(`no ${kind} "${text}" in\n${stderr}`);
    reported.splice(index, 1);
  }
  if (reported.length) throw new Error(`an unexpected ${kind}: ${reported[0][0]}`);
}

async function checkRefusal(test, target, errors) {
  const { status, stderr } = await shxlate([...test.files, "-t", target, ...test.flags]);
  if (status !== 1) throw new Error(`shxlate exited with ${status}, not 1\n${stderr}`);
  checkDiagnostics(stderr, "error", errors, test.files[0]);
}

async function checkText(test, { target, code, manifest, stderr }) {
  const warnings = test.warnings.filter(appliesTo(target));
  if (warnings.length) checkDiagnostics(stderr, "warning", warnings, test.files[0]);
  // The output keeps comments, the directives among them.
  const searched = code.replace(/^\s*\/\/ (contains|lacks)\b.*$/gm, "");
  for (const { text } of test.contains.filter(appliesTo(target)))
    if (!searched.includes(text)) throw new Error(`the output lacks "${text}"\n${code}`);
  for (const { text } of test.lacks.filter(appliesTo(target)))
    if (searched.includes(text)) throw new Error(`the output contains "${text}"\n${code}`);
  for (const { text, subjects } of test.manifest) {
    const path = subjects.at(-1);
    if (appliesTo(target)({ subjects: subjects.slice(0, -1) })) assertIncludes(lookUp(manifest, path), JSON.parse(text), path);
  }
  if (test.snapshots.includes(target)) await assertSnapshot(code, `${test.path}.${target}.snap`);
}

function checkValues(result, { subjects, values, words }, tolerance) {
  const [name] = subjects;
  if (words) {
    const actual = words.map((word) => readScalar(result.bytes[name], word));
    return assertClose(actual, words.map(({ value }) => value), name, tolerance);
  }
  if (name && !PIXEL_OR_TARGET.test(name)) return assertClose(result.read(name), values, name, tolerance);
  const target = Number(subjects.find((word) => word.startsWith("target"))?.slice(-1) ?? 0);
  const [width, height] = result.size;
  const everyPixel = Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]);
  const chosen = subjects.filter((word) => word.includes(",")).map((word) => word.split(",").map(Number));
  for (const [x, y] of chosen.length ? chosen : everyPixel)
    assertClose(result.pixel(x, y, target), values, `pixel ${x},${y}${target ? ` of target ${target}` : ""}`, tolerance);
}

async function check(test, target, folder) {
  const errors = test.errors.filter(appliesTo(target));
  if (errors.length) return checkRefusal(test, target, errors);
  const { frames, size = frames && DEFAULT_SIZE } = test.inputs;
  const screenSize = size && test.files[0].endsWith(".fx") ? ["--size", size.join("x")] : [];
  const output = await convert(test.files, target, { flags: [...screenSize, ...test.flags], folder });
  await checkText(test, output);
  const tools = TARGETS[target];
  if (settings.convertOnly || !tools) return;
  await validate(output);
  if (!test.expected.length || !(frames ? tools.play : tools.run)) return;
  const reads = test.expected.map(({ subjects: [name] }) => name).filter((name) => name && !PIXEL_OR_TARGET.test(name));
  const result = await (frames ? play(output, { ...test.inputs, reads }) : run(output, test.inputs));
  for (const expected of test.expected) checkValues(result, expected, test.tolerance ?? (frames && ONE_STEP_OF_8_BITS));
}

export function directiveTests(path) {
  const source = readFileSync(path, "utf8");
  const test = readDirectives(path, source);
  if (!test) return [];
  return chooseTargets(test, readFileSync(test.files[0], "utf8")).map((target) => ({
    name: `${path} (${target})`,
    lane: TARGETS[target]?.LANE ?? "others",
    body: ({ folder }) => check(test, target, folder),
  }));
}
