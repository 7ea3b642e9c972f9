// Comparisons that say what differs.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { execute } from "./convert.mjs";
import { settings } from "./settings.mjs";

/** `actual` starts with `expected`, where `undefined` is any value. The tolerance is relative above 1, up to 1000. */
export function assertClose(actual, expected, what = "the result", tolerance = 1e-3) {
  const isClose = (value, i) => {
    if (value === undefined || Object.is(actual[i], value)) return true;
    const isCount = Number.isInteger(value) && Number.isInteger(actual[i]);
    return Math.abs(actual[i] - value) <= tolerance * (isCount ? 1 : Math.min(Math.max(1, Math.abs(value)), 1000));
  };
  if (expected.every(isClose)) return;
  const show = (values) => Array.from(values, (v) => (v === undefined ? "_" : Number.isInteger(v) ? v : +v.toPrecision(7)));
  throw new Error(`${what} is ${show(actual.slice(0, expected.length)).join(" ")}, not ${show(expected).join(" ")}`);
}

/** As `deepEqual`, but an object may have fields beyond the expected ones, and `null` stands for an absent one. */
export function assertIncludes(actual, expected, what) {
  const trim = (value, shape) => {
    if (typeof value !== "object" || typeof shape !== "object" || !value || !shape) return value ?? null;
    if (Array.isArray(value)) return value.map((item, i) => trim(item, shape[i]));
    return Object.fromEntries(Object.keys(shape).map((key) => [key, trim(value[key], shape[key])]));
  };
  assert.deepEqual(trim(actual, expected), expected, `${what} is ${JSON.stringify(actual)}, not ${JSON.stringify(expected)}`);
}

/** The part of `value` at a path such as `resources.Inputs.members.0`; in a list, a word picks by `name`. */
export function lookUp(value, path) {
  const step = (value, key) => value?.[key] ?? (Array.isArray(value) ? value.find(({ name }) => name === key) : undefined);
  return path.split(".").reduce(step, value);
}

export async function assertSnapshot(text, path) {
  if (settings.update) writeFileSync(path, text);
  if (!existsSync(path)) throw new Error(`${path} is missing; --update writes it`);
  if (readFileSync(path, "utf8") === text) return;
  const { stdout } = await execute("diff", ["-u", path, "-"], { input: text });
  throw new Error(`the output has changed; if it is as good, --update records it\n${stdout}`);
}
