// Reads a test from the comments of a shader. docs/testing.md lists the directives.
import { dirname, join } from "node:path";
import { writeScalar } from "./memory.mjs";

const DIRECTIVE = /^(?:\/\/|#|;) ([a-z-]+)((?: (?:[^\s:]|::)+){0,3}):(?: +(.*?))?\s*$/;
const SPECIAL_VALUES = { _: undefined, nan: NaN, inf: Infinity, "-inf": -Infinity, true: 1, false: 0 };
const SAMPLER_WORDS = [
  [/^(nearest|linear)$/, ["min_filter", "mag_filter", "mipmap_filter"]],
  [/repeat$|^clamp-/, ["address_mode_u", "address_mode_v", "address_mode_w"]],
  [/^(less|greater|equal|not-equal|always|never)/, ["compare"]],
];

const words = (text) => text.split(/[\s,]+/).filter(Boolean);
const dimensions = (text) => text.split("x").map(Number);

function number(word) {
  if (word in SPECIAL_VALUES) return SPECIAL_VALUES[word];
  const [numerator, denominator = 1] = word.split("/").map(Number);
  if (Number.isNaN(numerator / denominator)) throw new Error(`"${word}" is no number`);
  return numerator / denominator;
}

const numbers = (text) => words(text).map(number);

/** Four-byte words as `{ type, offset, value }`: `1.5` is a float, `2u` unsigned and `-3i` signed. */
function typedWords(text) {
  return words(text).map((word, i) => {
    const type = { u: "u32", i: "i32" }[word.at(-1)];
    return { type: type ?? "f32", offset: i * 4, value: number(type ? word.slice(0, -1) : word) };
  });
}

function samplerState(text) {
  const fields = (word) => SAMPLER_WORDS.find(([pattern]) => pattern.test(word))[1].map((field) => [field, word]);
  return Object.fromEntries(words(text).flatMap(fields));
}

const named = (key, parse) => (test, text, name = "*") => ((test.inputs[key] ??= {})[name] = parse(text));
const input = (key, parse) => (test, text) => (test.inputs[key] = parse(text));
const listed = (key) => (test, text, ...subjects) => test[key].push({ text, subjects });

const DIRECTIVES = {
  valid: (test, text) => test.targets.push(...words(text)),
  targets: (test, text) => test.targets.push(...words(text)),
  flags: (test, text) => test.flags.push(...text.split(/ +/).map((flag) => flag.replace("$HERE", dirname(test.path)))),
  with: (test, text) => test.files.push(...words(text).map((name) => join(dirname(test.path), name))),
  input: (test, text) => (test.files = words(text).map((name) => join(dirname(test.path), name))),
  snapshot: (test, text) => test.snapshots.push(...words(text)),
  error: listed("errors"),
  warning: listed("warnings"),
  contains: listed("contains"),
  lacks: listed("lacks"),
  manifest: listed("manifest"),
  tolerance: (test, text) => (test.tolerance = number(text)),
  expect: (test, text, ...subjects) => test.expected.push({ subjects, values: numbers(text) }),
  "expect-bytes": (test, text, name) => test.expected.push({ subjects: [name], words: typedWords(text) }),
  play: input("frames", number),
  time: input("time", number),
  technique: input("technique", String),
  size: input("size", dimensions),
  pass: input("pass", number),
  entry: input("entries", words),
  vertices: input("vertices", number),
  instances: input("instances", number),
  "first-instance": input("firstInstance", number),
  topology: input("topology", String),
  dispatch: input("dispatch", numbers),
  set: named("set", numbers),
  attribute: named("attributes", numbers),
  varying: named("varyings", numbers),
  sampler: named("samplers", samplerState),
  bytes: named("bytes", (text) => {
    const bytes = new Uint8Array(words(text).length * 4);
    for (const word of typedWords(text)) writeScalar(bytes, word, word.value ?? 0);
    return bytes;
  }),
  texture: (test, text, name) => {
    const [size, ...values] = words(text);
    ((test.inputs.textures ??= {})[name] ??= []).push({ size: dimensions(size), values: values.map(number) });
  },
};

/** The test that the comments of `source` describe, or nothing if they hold no directive. */
export function readDirectives(path, source) {
  const lists = ["targets", "flags", "snapshots", "errors", "warnings", "contains", "lacks", "manifest", "expected"];
  const test = { path, files: [path], inputs: {}, ...Object.fromEntries(lists.map((key) => [key, []])) };
  const lines = source.replace(/^\uFEFF/, "").replace(/\r?\n(\/\/|#|;) {3,}/g, " ").split(/\r\n?|\n/);
  const found = lines.map((line) => DIRECTIVE.exec(line)).filter(Boolean);
  if (!found.some(([, name]) => Object.hasOwn(DIRECTIVES, name))) return undefined;
  for (const [line, name, subjects, text = ""] of found) {
    if (Object.hasOwn(DIRECTIVES, name)) DIRECTIVES[name](test, text, ...subjects.split(" ").slice(1));
    else if (line.startsWith("//")) throw new Error(`unknown directive (start prose with a capital): ${line}`);
  }
  return test;
}
