// The interpreter's values and what can be done with them, from the specifications of GLSL and HLSL.
// A number, vector or matrix is a `type` and its `items`, vector by vector. A struct or an array is a list of `parts`.
import { numeric } from "./languages.mjs";

const CASTS = { bool: (x) => Number(x !== 0), int: (x) => x | 0, uint: (x) => x >>> 0, float: Math.fround };
const RANKS = Object.keys(CASTS);
export const range = (count, make = (i) => i) => Array.from({ length: count }, (_, i) => make(i));
const countOf = ({ size, vectors }) => size * (vectors || 1);
const sum = (numbers) => numbers.reduce((a, b) => a + b);

export const valueOf = (type, items) => ({ type, items: items.map(CASTS[type.scalar]) });
export const scalarOf = (scalar, item) => valueOf(numeric(scalar), [item]);
const itemsOf = (value) => value.items ?? value.parts.flatMap(itemsOf);
const at = ({ type, items }, vector, i) => items[items.length === 1 ? 0 : vector * type.size + i];
const filled = (type, item) => valueOf(type, range(countOf(type), (i) => item(Math.floor(i / type.size), i % type.size)));

/** Takes the items that the type needs from the front of the list. */
function fromItems(type, items) {
  if (type.scalar) return valueOf(type, range(countOf(type), () => items.shift() ?? 0));
  return { type, parts: (type.members ? Object.values(type.members) : range(type.count, () => type.element)).map((part) => fromItems(part, items)) };
}

export const gathered = (type, values) => fromItems(type, values.flatMap(itemsOf));

/** A scalar spreads, and what is too large is cut. */
export const convert = (type, value) => (type.scalar ? filled(type, (vector, i) => at(value, vector, i)) : gathered(type, [value]));

export function construct(type, values, isGlsl) {
  const [first] = values;
  if (values.length > 1 || !type.scalar) return gathered(type, values);
  if (!isGlsl || !type.vectors) return convert(type, first);
  const { size, vectors } = first.type;
  if (!vectors) return filled(type, (vector, i) => (vector === i ? first.items[0] : 0));
  return filled(type, (vector, i) => (vector < vectors && i < size ? at(first, vector, i) : Number(vector === i)));
}

/** `apply` gets an item of each value and their common scalar, which is also the result's unless `result` is given. */
function byItem(values, apply, result, common = RANKS[Math.max(1, ...values.map(({ type }) => RANKS.indexOf(type.scalar)))]) {
  const shapes = values.map(({ type }) => type).filter((type) => countOf(type) > 1);
  const least = (key, otherwise) => (shapes.length ? Math.min(...shapes.map((type) => type[key])) : otherwise);
  const type = numeric(result ?? common, least("size", 1), least("vectors", 0));
  return filled(type, (vector, i) => Number(apply(...values.map((value) => CASTS[common](at(value, vector, i))), common)));
}

const transpose = (m) => filled(numeric("float", m.type.vectors, m.type.size), (vector, i) => at(m, i, vector));

/** GLSL's product, in which a matrix's vectors are its columns. */
function product(a, b) {
  if (!a.type.vectors) return product(transpose(b), a);
  return filled(numeric("float", a.type.size, b.type.vectors), (column, row) => sum(range(a.type.vectors, (i) => at(a, i, row) * at(b, column, i))));
}

const ARITHMETIC = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b, scalar) => (scalar === "float" ? a * b : Math.imul(a, b)),
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
};
const SHIFTS = { "<<": (a, b) => a << b, ">>": (a, b, scalar) => (scalar === "int" ? a >> b : a >>> b) };
const TESTS = {
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "&&": (a, b) => a && b,
  "||": (a, b) => a || b,
};

export function binary(sign, a, b, isGlsl) {
  if (isGlsl && (sign === "==" || sign === "!=")) return scalarOf("bool", Number((String(itemsOf(a)) === String(itemsOf(b))) === (sign === "==")));
  if (isGlsl && sign === "*" && (a.type.vectors || b.type.vectors) && a.items.length > 1 && b.items.length > 1) return product(a, b);
  if (sign in SHIFTS) return byItem([a, b], SHIFTS[sign], undefined, a.type.scalar);
  return sign in TESTS ? byItem([a, b], TESTS[sign], "bool") : byItem([a, b], ARITHMETIC[sign]);
}

const each = (apply, result) => (...values) => byItem(values, apply, result);
export const UNARY = { "-": each((x) => -x), "~": each((x) => ~x), "!": each((x) => !x, "bool") };
export const select = (test, a, b) => byItem([test, a, b], (chosen, x, y) => (chosen ? x : y), a.type.scalar === "bool" ? "bool" : undefined);

export const BUILT_INS = {
  ...Object.fromEntries(["floor", "ceil", "trunc", "abs", "sign"].map((name) => [name, each(Math[name])])),
  min: each((a, b) => Math.min(a, b)),
  max: each((a, b) => Math.max(a, b)),
  clamp: each((x, low, high) => Math.min(Math.max(x, low), high)),
  step: each((edge, x) => x >= edge),
  mod: each((a, b) => a - b * Math.floor(a / b)),
  fmod: each(ARITHMETIC["%"]),
  mix: each((a, b, t) => a + (b - a) * t),
  lerp: (...values) => BUILT_INS.mix(...values),
  matrixCompMult: each(ARITHMETIC["*"]),
  lessThan: each(TESTS["<"], "bool"),
  greaterThanEqual: each(TESTS[">="], "bool"),
  equal: each(TESTS["=="], "bool"),
  notEqual: each(TESTS["!="], "bool"),
  not: UNARY["!"],
  any: ({ items }) => scalarOf("bool", Number(items.some(Boolean))),
  all: ({ items }) => scalarOf("bool", Number(items.every(Boolean))),
  dot: (a, b) => scalarOf("float", sum(binary("*", a, b).items)),
  cross: (a, b) => filled(a.type, (_, i) => a.items[(i + 1) % 3] * b.items[(i + 2) % 3] - a.items[(i + 2) % 3] * b.items[(i + 1) % 3]),
  outerProduct: (a, b) => filled(numeric("float", a.type.size, b.type.size), (column, row) => a.items[row] * b.items[column]),
  mul: (a, b) => product(b, a),
  transpose,
};

/** A place has `get` and `set`. This is one of a struct's or array's parts, or some items of a vector or matrix. */
export function partOf(place, key) {
  const { type } = place.get();
  if (!type.scalar) {
    const index = type.members ? Object.keys(type.members).indexOf(key) : key;
    return { get: () => place.get().parts[index], set: (value) => place.set({ type, parts: place.get().parts.with(index, value) }) };
  }
  const ofIndex = () => (type.vectors ? range(type.size, (i) => key * type.size + i) : [key]);
  const picked = typeof key === "string" ? [...key].map((letter) => "xyzwrgba".indexOf(letter) % 4) : ofIndex();
  return {
    get: () => valueOf(numeric(type.scalar, picked.length), picked.map((i) => place.get().items[i])),
    set: (value) => place.set(valueOf(type, place.get().items.map((old, i) => value.items[picked.indexOf(i)] ?? old))),
  };
}
