// Expressions whose value every conforming compiler agrees on. Floats hold small whole numbers, so no step rounds, and a
// statement never both writes a variable and uses it elsewhere, except across a sequence point.
import { BOOL, FLOAT, GLSL, HLSL, INT, RECORD, UINT, numeric, typeName } from "./languages.mjs";

const LEAF_BOUND = 64;
const FACTOR_BOUND = 512;
const isPlain = (type) => type.scalar && !type.vectors;
const shaped = (type, scalar) => numeric(scalar, type.size, type.vectors);

export class Expressions {
  constructor(random, language) {
    Object.assign(this, { random, language, scopes: [[]], functions: [] });
    this.startStatement();
  }

  startStatement() {
    this.read = new Set();
    this.written = new Set();
  }

  name(type) {
    return typeName(this.language, type);
  }

  visible() {
    return [...new Map(this.scopes.flat().map((variable) => [variable.name, variable])).values()];
  }

  /** The ways from a type down to a part of it that has the wanted type; each is a function that spells the way. */
  paths(type, wanted, writes, depth) {
    if (type.key === wanted.key && (!isPlain(type) || type.size === 1 || this.random.chance(60))) return [() => ""];
    const through = (step, part) => this.paths(part, wanted, writes, depth).map((rest) => () => step() + rest());
    if (type.members) return Object.entries(type.members).flatMap(([name, part]) => through(() => `.${name}`, part));
    // FXC cannot store through a computed index into a vector or a matrix.
    const index = (count, computed) => () => `[${computed && depth > 0 ? this.index(count, depth - 1) : this.random.below(count)}]`;
    const computed = this.random.chance(40), anywhere = !writes || this.language === GLSL;
    if (type.element) return through(index(type.count, computed), type.element);
    if (type.vectors) return through(index(type.vectors, computed && anywhere), numeric(type.scalar, type.size));
    if (type.size === 1 || wanted.scalar !== type.scalar || wanted.vectors || (writes && wanted.size > type.size)) return [];
    return wanted.size === 1 && computed ? [index(type.size, anywhere)] : [() => this.swizzle(type.size, wanted.size, writes)];
  }

  swizzle(from, count, distinct) {
    const letters = [...this.random.pick(["xyzw", "rgba"]).slice(0, from)];
    const take = () => (distinct ? letters.splice(this.random.below(letters.length), 1) : this.random.pick(letters));
    return `.${Array.from({ length: count }, take).join("")}`;
  }

  index(count, depth) {
    return `${this.value(UINT, depth).text} % ${count}u`;
  }

  /** A variable or a part of one. To write it, the statement must not have used it, unless `mayBeRead`. */
  place(type, depth, writes = false, mayBeRead = false) {
    const free = (variable) =>
      !this.written.has(variable) && !(writes && (variable.fixed || (!mayBeRead && this.read.has(variable))));
    const ways = this.visible().filter(free).flatMap((variable) => this.paths(variable.type, type, writes, depth).map((path) => ({ variable, path })));
    if (!ways.length) return undefined;
    const { variable, path } = this.random.pick(ways);
    (writes ? this.written : this.read).add(variable);
    return { text: variable.name + path(), bound: LEAF_BOUND, variable };
  }

  literal(type) {
    const { random } = this;
    const parts = (types) => types.map((part) => this.literal(part).text);
    if (!type.scalar) return this.whole(type, parts(partsOf(type)));
    const count = type.size * (type.vectors || 1);
    if (count > 1) return { text: `${this.name(type)}(${parts(Array(count).fill(numeric(type.scalar))).join(", ")})`, bound: 9 };
    const number = random.below(10), sign = random.chance(25) && number ? "-" : "";
    const spelled = { bool: `${number > 4}`, uint: `${number}u`, int: sign + number, float: `${sign}${number}.0` }[type.scalar];
    return { text: spelled.startsWith("-") ? `(${spelled})` : spelled, bound: 9 };
  }

  /** HLSL has these only as initialisers. */
  whole(type, parts) {
    return { text: this.language === GLSL ? `${this.name(type)}(${parts.join(", ")})` : `{${parts.join(", ")}}`, bound: LEAF_BOUND };
  }

  initialiser(type, depth) {
    if (type.scalar) return this.small(type, depth).text;
    const copy = this.random.chance(30) && this.place(type, 0);
    return copy ? copy.text : this.whole(type, partsOf(type).map((part) => this.initialiser(part, depth - 1))).text;
  }

  wrapped(type, text) {
    if (type.vectors && this.language === GLSL) return `wrap(${text})`;
    return `${this.language.remainder}(${text}, 16.0)`;
  }

  /** A value within `bound`. */
  small(type, depth, bound = LEAF_BOUND) {
    const made = this.value(type, depth);
    return type.scalar === "float" && made.bound > bound ? { text: this.wrapped(type, made.text), bound: 16 } : made;
  }

  value(type, depth) {
    const { random } = this;
    const leaf = () => (random.chance(85) && this.place(type, depth)) || (type.scalar && this.literal(type));
    if (depth <= 0 || random.chance(12)) return leaf();
    const own = !type.scalar ? [] : type.vectors ? this.matrices(type, depth - 1) : this[`${type.scalar === "uint" ? "int" : type.scalar}s`](type, depth - 1);
    return random.oneOf([...own, ...this.ofAnyType(type, depth - 1)]) ?? leaf();
  }

  ofAnyType(type, depth) {
    const { random } = this;
    const join = (parts, spell) => ({ text: spell(...parts.map(({ text }) => text)), bound: Math.max(...parts.map(({ bound = 0 }) => bound)) });
    const vector = isPlain(type) && type.size > 1;
    return [
      type.scalar && (() => join([this.value(BOOL, depth), this.value(type, depth), this.value(type, depth)], (c, a, b) => `(${c} ? ${a} : ${b})`)),
      () => this.call(type, depth),
      () => this.call(type, depth),
      type.scalar && type.scalar !== "bool" && (() => this.effect(type, depth)),
      vector && (() => join([this.value(numeric(type.scalar), depth)], (scalar) => this.language.splat(this.name(type), scalar))),
      vector && (() => {
        const first = 1 + random.below(type.size - 1);
        const parts = [first, type.size - first].map((size) => this.value(numeric(type.scalar, size), depth));
        return join(parts, (a, b) => `${this.name(type)}(${a}, ${b})`);
      }),
      isPlain(type) && (() => {
        const size = 2 + random.below(3);
        return join([this.value(numeric(type.scalar, size), depth)], (whole) => `(${whole})${this.swizzle(size, type.size)}`);
      }),
      vector && this.language === HLSL &&
        (() => join([this.value(shaped(type, "bool"), depth), this.value(type, depth), this.value(type, depth)], (c, a, b) => `(${c} ? ${a} : ${b})`)),
    ];
  }

  /** A store inside an expression, alone or with a later use that a sequence point orders. */
  effect(type, depth) {
    const { random } = this;
    const operand = this.small(type, depth, 16).text;
    const ordered = this.language === GLSL && random.chance(40);
    const place = this.place(type, ordered ? 0 : depth, true)?.text;
    if (!place) return undefined;
    const store = random.pick([`${place}++`, `--${place}`, `${place} += ${operand}`, `${place} = ${operand}`]);
    if (!ordered) return { text: `(${store})`, bound: LEAF_BOUND };
    const forms = [`(${store}, ${place})`, `((${store}) == ${this.literal(type).text} ? ${place} : ${place}--)`];
    return { text: random.pick(forms), bound: LEAF_BOUND };
  }

  call(type, depth) {
    const globals = this.scopes[0].filter((variable) => !variable.fixed);
    const untouched = globals.every((variable) => !this.read.has(variable) && !this.written.has(variable));
    const callee = this.random.pick(this.functions.filter((each) => each.result?.key === type?.key));
    if (!callee || !untouched) return undefined;
    // The callee may read and write any global. An argument may still name one, as it is copied first.
    const lent = this.random.chance(50);
    if (!lent) for (const variable of globals) this.written.add(variable);
    const parts = callee.parameters.map((parameter) =>
      parameter.direction ? this.place(parameter.type, lent ? 0 : depth, true) : this.small(parameter.type, lent ? 0 : depth));
    for (const variable of globals) this.written.add(variable);
    if (!parts.every(Boolean)) return undefined;
    return { text: `${callee.name}(${parts.map(({ text }) => text).join(", ")})`, bound: LEAF_BOUND };
  }

  /** An operand of a by-component operator: the type, or what the language lets stand for it. */
  operand(type, depth, bound) {
    const { random } = this;
    if (random.chance(25)) return this.small(numeric(type.scalar), depth, bound);
    if (this.language === HLSL && !type.vectors && type.size > 1 && random.chance(20)) return this.small(numeric(type.scalar, 4), depth, bound);
    if (this.language === HLSL && type.scalar === "float" && random.chance(10)) return { text: `(${this.value(INT, depth).text} & 7)`, bound: 7 };
    return this.small(type, depth, bound);
  }

  arithmetic(type, depth, signs) {
    const sign = this.random.pick(signs), bound = sign === "*" ? FACTOR_BOUND : 2 ** 19;
    const [a, b] = [this.small(type, depth, bound), this.operand(type, depth, bound)];
    const text = this.random.chance(50) ? `(${a.text} ${sign} ${b.text})` : `(${b.text} ${sign} ${a.text})`;
    return { text, bound: sign === "*" ? a.bound * b.bound : a.bound + b.bound };
  }

  floats(type, depth) {
    const { random, language } = this;
    const factor = (of = type) => this.small(of, depth, FACTOR_BOUND).text;
    const made = (text, bound = FACTOR_BOUND) => ({ text, bound });
    const size = 2 + random.below(3), vector = numeric("float", size);
    return [
      () => this.arithmetic(type, depth, ["+", "-", "*"]),
      () => this.arithmetic(type, depth, ["+", "-", "*"]),
      () => made(`(-${factor()})`),
      () => made(`${random.pick(["min", "max", "step"])}(${factor()}, ${factor()})`),
      () => made(`${random.pick(["floor", "ceil", "trunc"])}(${factor()} / 4.0)`),
      () => made(`${language.remainder}(${factor()}, ${random.pick(["4.0", "-8.0"])})`),
      () => made(`clamp(${factor()}, -3.0, 5.0)`),
      () => made(`${this.name(type)}(sign(abs(${factor()}) - 2.0))`),
      () => made(`${language.mix}(${factor()}, ${factor()}, step(1.0, ${factor(FLOAT)}))`),
      () => made(`${this.name(type)}(${this.value(shaped(type, "int"), depth).text} & 15)`),
      () => made(`${this.name(type)}(${this.value(shaped(type, "bool"), depth).text})`),
      type.size === 1 && (() => made(`dot(${factor(vector)}, ${factor(vector)})`, 2 ** 20)),
      type.size === 3 && (() => made(`cross(${factor()}, ${factor()})`, 2 ** 19)),
      type.size > 1 && size < 4 && type.size < 4 && (() => made(language.product(factor(numeric("float", type.size, size)), factor(vector)), 2 ** 20)),
      type.size > 1 && size < 4 && type.size < 4 && (() => made(language.product(factor(vector), factor(numeric("float", size, type.size))), 2 ** 20)),
    ];
  }

  matrices(type, depth) {
    const factor = (size, vectors) => this.small(numeric("float", size, vectors), depth, FACTOR_BOUND).text;
    const made = (text, bound = FACTOR_BOUND) => ({ text, bound });
    const inner = 2 + this.random.below(2), glsl = this.language === GLSL;
    return [
      () => this.arithmetic(type, depth, glsl ? ["+", "-"] : ["+", "-", "*"]),
      () => made(`transpose(${factor(type.vectors, type.size)})`),
      () => made(this.language.product(factor(type.size, inner), factor(inner, type.vectors)), 2 ** 20),
      () => made(`${this.name(type)}(${Array.from({ length: type.vectors }, () => factor(type.size, 0)).join(", ")})`),
      () => made(this.language.splat(this.name(type), glsl ? factor(inner, 2) : factor(3, 3))),
      () => made(this.language.splat(this.name(type), factor(1, 0))),
      glsl && (() => made(`matrixCompMult(${factor(type.size, type.vectors)}, ${factor(type.size, type.vectors)})`, 2 ** 18)),
      glsl && (() => made(`outerProduct(${factor(type.size, 0)}, ${factor(type.vectors, 0)})`, 2 ** 18)),
      !glsl && (() => made(`abs(${factor(type.size, type.vectors)})`)),
    ];
  }

  ints(type, depth) {
    const { random } = this;
    const any = (of = type) => this.value(of, depth).text, suffix = type.scalar === "uint" ? "u" : "";
    const other = shaped(type, suffix ? "int" : "uint");
    return [
      () => this.arithmetic(type, depth, ["+", "-", "*", "&", "|", "^"]),
      () => this.arithmetic(type, depth, ["+", "-", "*", "&", "|", "^"]),
      () => ({ text: `(${random.pick(["~", "-"])}${any()})` }),
      () => ({ text: `(${any()} ${random.pick(["<<", ">>"])} (${random.chance(50) ? `${any(INT)} & 7` : `${any(UINT)} & 7u`}))` }),
      () => ({ text: `((${any()} & 1023${suffix}) ${random.pick(["/", "%"])} ((${any()} & 7${suffix}) + 1${suffix}))` }),
      () => ({ text: `${random.pick(["min", "max"])}(${any()}, ${any()})` }),
      () => ({ text: `${this.name(type)}(${any(random.pick([other, shaped(type, "bool")]))})` }),
      () => ({ text: `${this.name(type)}(${suffix ? "abs" : ""}(${this.small(shaped(type, "float"), depth, 2 ** 20).text} * 0.5))` }),
    ];
  }

  bools(type, depth) {
    const { random } = this;
    const glsl = this.language === GLSL;
    const any = (of = type) => this.value(of, depth).text;
    const compared = shaped(type, random.pick(["float", "int", "uint"]));
    const [sign, word] = random.pick([["<", "lessThan"], [">=", "greaterThanEqual"], ["==", "equal"], ["!=", "notEqual"]]);
    const comparison = () => ({ text: glsl && type.size > 1 ? `${word}(${any(compared)}, ${any(compared)})` : `(${any(compared)} ${sign} ${any(compared)})` });
    const whole = random.pick([RECORD, numeric("float", 2, 2), numeric("int", 2), numeric("float", 3)]);
    return [
      comparison,
      comparison,
      () => ({ text: glsl && type.size > 1 ? `not(${any()})` : `(!${any()})` }),
      (type.size === 1 || !glsl) && (() => ({ text: `(${any()} ${random.pick(["&&", "||"])} ${any()})` })),
      (type.size === 1 || !glsl) && (() => ({ text: `(${any()} ${random.pick(["&&", "||"])} ${any()})` })),
      type.size === 1 && (() => ({ text: `${random.pick(["any", "all"])}(${any(numeric("bool", 2 + random.below(3)))})` })),
      type.size === 1 && glsl && (() => {
        const sides = [this.value(whole, depth), this.value(whole, depth)];
        return sides.every(Boolean) && { text: `(${sides[0].text} ${random.pick(["==", "!="])} ${sides[1].text})` };
      }),
    ];
  }
}

export function partsOf(type) {
  return type.members ? Object.values(type.members) : Array(type.count).fill(type.element);
}
