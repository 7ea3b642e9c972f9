// A shader that is built on demand: asking for a place of some type declares a variable that has one somewhere inside.
import { innermost, numeric, partsOf, scalarsOf } from "./types.mjs";

export class Program {
  globals = [];
  parameters = [];
  statements = [];
  set = {};
  #names = 0;

  /** `homes` are the language's ways to declare a variable, and `scalars` the scalar types to choose from. */
  constructor(language, random, choices) {
    Object.assign(this, { language, random }, choices);
  }

  name(stem) {
    return stem + this.#names++;
  }

  spell(type) {
    return type.element ? this.spell(innermost(type)) + dimensionsOf(type) : (type.name ?? this.language.spell(type));
  }

  declare(type, name) {
    return `${this.spell(innermost(type))} ${name}${dimensionsOf(type)}`;
  }

  declareMember({ type, name }) {
    return `${this.language.order(innermost(type).order)}${this.declare(type, name)}`;
  }

  struct(types) {
    const struct = { name: this.name("S"), members: types.map((type) => ({ name: this.name("m"), type })) };
    this.globals.push(`struct ${struct.name} { ${struct.members.map((member) => `${this.declareMember(member)};`).join(" ")} };`);
    return struct;
  }

  numeric(scalar = this.random.pick(this.scalars), rank = this.random.pick([0, 1, 1, 2])) {
    const size = () => this.language.smallest + this.random.below(5 - this.language.smallest);
    return this.#ordered(numeric(scalar, ...Array.from({ length: this.language.hasMatrix(scalar) ? rank : Math.min(rank, 1) }, size)));
  }

  #ordered(type) {
    return type.shape.length === 2 ? { ...type, order: this.random.pick(["", "row_major", "column_major"]) } : type;
  }

  anyType(depth = 0) {
    const { random } = this;
    if (depth > 1 || random.chance(65)) return this.numeric();
    if (random.chance(50)) return this.#arrayOf(this.anyType(depth + 1));
    return this.struct(Array.from({ length: this.fewestMembers + random.below(3) }, () => this.anyType(depth + 1)));
  }

  #arrayOf(element) {
    return { element, count: this.random.pick(scalarsOf(element).length > 4 ? [1, 2, 3] : [1, 2, 3, 9, 17]) };
  }

  index(position) {
    return `[${this.random.pick([position, position, `${position}u`, `zero + ${position}`, `zero + ${position}`])}]`;
  }

  /** A type that has `type` as a part: the `text` that picks the part, and the `positions` of its scalars. */
  #around(type, isLast) {
    const { random, language } = this;
    const partOf = (whole, at = random.below(partsOf(whole).length)) => {
      const parts = partsOf(whole);
      const first = parts.slice(0, at).flatMap((part) => scalarsOf(part.type)).length;
      return { whole, text: whole.members ? parts[at].text : this.index(at), positions: scalarsOf(type).map((_, i) => first + i) };
    };
    const picked = (whole, spell) => {
      const left = [...scalarsOf(whole).keys()];
      const positions = scalarsOf(type).flatMap(() => left.splice(random.below(left.length), 1));
      return !positions.includes(undefined) && positions.length === scalarsOf(type).length && { whole, text: `.${positions.map(spell).join("")}`, positions };
    };
    const rank = type.shape?.length;
    const isSwizzle = rank === 0 || (rank === 1 && type.shape[0] > 1);
    return random.oneOf([
      () => (!type.element || language.hasArraysOfArrays) && partOf(this.#arrayOf(type)),
      () => {
        const [before, after] = [0, 1].map(() => Array.from({ length: random.below(2) }, () => this.anyType(1)));
        return partOf(this.struct([...before, type, ...after]), before.length);
      },
      rank === 0 && (() => partOf(this.numeric(type.scalar, 1))),
      rank === 1 && language.hasMatrix(type.scalar) && (() => partOf(this.#ordered(numeric(type.scalar, this.numeric(type.scalar, 1).shape[0], ...type.shape)))),
      isSwizzle && (() => picked(this.numeric(type.scalar, 1), (at) => "xyzw"[at])),
      isSwizzle &&
        isLast &&
        language.hasMatrixSwizzles &&
        (() => {
          const matrix = this.numeric(type.scalar, 2);
          return matrix.shape.length === 2 && picked(matrix, (at) => `_m${Math.floor(at / matrix.shape[1])}${at % matrix.shape[1]}`);
        }),
    ]);
  }

  /** Gives `{ text, positions, variable }`, where the variable is `{ text, type, values }`. */
  place(type, suits = () => true) {
    const { random } = this;
    let place = { whole: type, text: "", positions: [...scalarsOf(type).keys()] };
    for (let levels = random.pick([0, 1, 1, 2, 2, 3]); levels > 0 && scalarsOf(place.whole).length < 40; levels--) {
      const { whole, text, positions } = this.#around(place.whole, !place.text);
      place = { whole, text: text + place.text, positions: place.positions.map((at) => positions[at]) };
    }
    const variable = { type: place.whole, values: scalarsOf(place.whole).map(({ scalar }) => random.below(scalar === "bool" ? 2 : 9)) };
    const homes = this.homes.filter(suits);
    variable.text = random.oneOf(homes.map((home) => () => home.declare(this, variable, this.name("v"))));
    return { text: variable.text + place.text, positions: place.positions, variable };
  }

  /** An expression or a list in braces that has these scalars. */
  initializer(type, values) {
    const left = [...values];
    const write = (part) => {
      if (part.shape?.length === 0) return literal(part.scalar, left.shift());
      const inner = (part.shape ? scalarsOf(part).map(({ scalar }) => numeric(scalar)) : partsOf(part).map(({ type }) => type)).map(write).join(", ");
      return part.shape || this.language.constructsAll ? `${this.spell(part)}(${inner})` : `{ ${inner} }`;
    };
    return write(type);
  }
}

export function literal(scalar, value) {
  if (scalar === "bool") return String(!!value);
  return /int/.test(scalar) ? `${value}${/uint/.test(scalar) ? "u" : ""}` : `${value}.0`;
}

const dimensionsOf = (type) => (type.element ? `[${type.count}]${dimensionsOf(type.element)}` : "");
