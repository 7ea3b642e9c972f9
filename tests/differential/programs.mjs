// Whole programs. Each is a few globals and functions, and gives a checksum of all its variables.
import { Expressions } from "./expressions.mjs";
import { BOOL, FLOAT, GLSL, INT, RECORD, UINT, arrayOf, declarator, numeric, typeName } from "./languages.mjs";
import { Maze } from "./mazes.mjs";
import { Random } from "./random.mjs";

const MATRICES = [2, 3].flatMap((size) => [2, 3].map((vectors) => numeric("float", size, vectors)));
const VALUES = [FLOAT, FLOAT, INT, INT, UINT, BOOL, numeric("int", 2), numeric("uint", 3), ...[2, 3, 3, 4].map((size) => numeric("float", size)), MATRICES[0], MATRICES[2]];
const TYPES = [...VALUES, RECORD, RECORD, arrayOf(FLOAT, 3), arrayOf(numeric("int", 2), 2)];
const DEPTH = 2;

class Program extends Expressions {
  constructor(seed, language) {
    super(new Random(seed), language);
    this.suffix = `_${seed}`;
    this.loops = 0;
    this.breakable = false;
  }

  /** A name of an outer scope may be used again. */
  freshName() {
    const taken = new Set(this.scopes.at(-1).map(({ name }) => name));
    return this.random.pick(this.language.names.filter((name) => !taken.has(name)));
  }

  declaration(type = this.random.pick(TYPES), depth = DEPTH) {
    this.startStatement();
    const name = this.freshName();
    // Compilers disagree on what the name means inside its own initialiser.
    for (const variable of this.visible()) if (variable.name === name) this.written.add(variable);
    const text = `${declarator(this.language, type, name)} = ${this.initialiser(type, depth)};`;
    this.scopes.at(-1).push({ name, type });
    return [text];
  }

  assignment() {
    const type = this.random.pick(TYPES);
    const sign = !type.scalar || type === BOOL ? "=" : this.random.pick(type.scalar === "float" ? ["=", "=", "+=", "-="] : ["=", "+=", "*=", "^=", "|="]);
    const value = this.small(type, DEPTH, sign === "=" ? undefined : 16);
    const place = value && this.place(type, 1, true, true);
    return place && [`${place.text} ${sign} ${value.text};`];
  }

  scaling() {
    const type = this.random.pick(VALUES.filter(({ scalar }) => scalar === "float"));
    const square = numeric("float", type.vectors || type.size, type.vectors || type.size);
    const product = this.language === GLSL && square.size > 1 && square.size < 4 && this.random.chance(60);
    const value = this.small(product ? square : FLOAT, 1);
    const place = this.place(type, 0, true, true)?.text;
    return place && [`${place} *= ${value.text};`, `${place} = ${this.wrapped(type, place)};`];
  }

  block(count, depth, variables = []) {
    this.scopes.push(variables);
    const lines = Array.from({ length: count }, () => this.statement(depth)).flat();
    this.scopes.pop();
    return lines.map((line) => `    ${line}`);
  }

  inside(changes, make) {
    const before = Object.fromEntries(Object.keys(changes).map((key) => [key, this[key]]));
    Object.assign(this, changes);
    const made = make();
    Object.assign(this, before);
    return made;
  }

  branch(depth) {
    const lines = [`if (${this.value(BOOL, DEPTH).text}) {`, ...this.block(2, depth)];
    this.startStatement();
    if (this.random.chance(30)) lines.push(`} else if (${this.value(BOOL, DEPTH).text}) {`, ...this.block(1, depth));
    if (this.random.chance(40)) lines.push("} else {", ...this.block(1, depth));
    return [...lines, "}"];
  }

  loop(depth) {
    const name = `count${this.scopes.length}`, counter = { name, type: INT, fixed: true };
    const test = this.random.chance(40) ? ` && ${this.value(BOOL, 1).text}` : "";
    this.startStatement();
    const step = this.random.chance(30) && this.effect(INT, 0);
    const body = this.inside({ loops: this.loops + 1, breakable: true }, () => this.block(2, depth, [counter]));
    const hint = this.language === GLSL ? "" : "[loop] ";
    return this.random.pick([
      [`${hint}for (int ${name} = 0; ${name} < 2 + seed${test}; ${name}++${step ? `, ${step.text}` : ""}) {`, ...body, "}"],
      [`{ int ${name} = 0; ${hint}while (${name}++ < 2 + seed${test}) {`, ...body, "} }"],
      [`{ int ${name} = 0; ${hint}do {`, ...body, `} while (++${name} < 2 + seed${test}); }`],
    ]);
  }

  /** FXC has no fall-through from a case that does something, and no `continue` inside a switch. */
  choice(depth) {
    const glsl = this.language === GLSL;
    const lines = [`switch (${this.value(INT, DEPTH).text} & 3) {`];
    const labels = ["case 0:", "case 2: case 3:"];
    labels.splice(this.random.below(3), 0, "default:");
    for (const label of labels) {
      const body = this.inside({ breakable: true, loops: glsl ? this.loops : 0 }, () => this.block(1, depth));
      lines.push(`${label} {`, ...body, glsl && this.random.chance(40) ? "}" : "} break;");
    }
    return [...lines, "}"];
  }

  jump() {
    const condition = this.value(BOOL, 1).text;
    this.startStatement();
    const exit = this.random.oneOf([this.loops && (() => "continue;"), this.breakable && (() => "break;"), () => this.exit()]);
    return exit && [`if (${condition}) ${exit}`];
  }

  statement(depth) {
    this.startStatement();
    const nests = depth > 0, alone = (made) => made && [`${made.text};`];
    const makers = [
      () => this.declaration(),
      () => this.assignment(),
      () => this.assignment(),
      () => this.scaling(),
      () => alone(this.call(undefined, DEPTH)),
      () => alone(this.effect(this.random.pick([FLOAT, INT]), 1)),
      !nests && (() => this.jump()),
      nests && (() => this.branch(depth - 1)),
      nests && (() => this.loop(depth - 1)),
      nests && (() => this.choice(depth - 1)),
    ];
    return this.random.oneOf(makers.map((make) => make && (() => (this.startStatement(), make()))));
  }

  helper(name) {
    const { random, language } = this;
    const result = random.chance(70) ? random.pick([...VALUES, RECORD]) : undefined;
    const parameters = [];
    this.scopes.push(parameters);
    for (let count = 1 + random.below(3); count; count--)
      parameters.push({ name: this.freshName(), type: random.pick(TYPES), direction: random.pick(["", "", "inout ", "inout ", "out "]) });
    const signature = parameters.map(({ name, type, direction }) => direction + declarator(language, type, name)).join(", ");
    const callee = { name, result, parameters: [...parameters] };
    const starts = parameters.filter(({ direction }) => direction === "out ").flatMap(({ name, type }) => [
      `    { ${declarator(language, type, "start")} = ${this.literal(type).text}; ${name} = start; }`,
    ]);
    const kept = result && { name: "kept", type: result };
    if (kept) starts.push(`    ${declarator(language, result, "kept")} = ${this.literal(result).text};`);
    if (kept) parameters.push(kept);
    this.exit = () => (result ? `return ${(this.small(result, 1) ?? { text: "kept" }).text};` : "return;");
    const body = Array.from({ length: 2 }, () => this.statement(1)).flat().map((line) => `    ${line}`);
    this.startStatement();
    const last = result ? [`    return ${(this.small(result, DEPTH) || { text: "kept" }).text};`] : [];
    this.scopes.pop();
    this.functions.push(callee);
    return [`${result ? typeName(language, result) : "void"} ${name}(${signature}) {`, ...starts, ...body, ...last, "}"];
  }

  checksum(text, type) {
    if (type.members) return Object.entries(type.members).flatMap(([name, part]) => this.checksum(`${text}.${name}`, part));
    const count = type.count ?? type.vectors, part = type.element ?? numeric(type.scalar, type.size);
    if (count) return Array.from({ length: count }, (_, i) => this.checksum(`${text}[${i}]`, part)).flat();
    const wide = this.name(numeric("int", 4)), own = this.name(numeric("int", type.size));
    return [`sum = fold(sum, ${wide}(${own}(${text})${", 0".repeat(4 - type.size)}));`];
  }

  text() {
    const { random, language, suffix } = this;
    const lines = [];
    for (const name of ["first", "second"]) {
      const type = random.pick(TYPES);
      lines.push(`${language.global}${declarator(language, type, name + suffix)} = ${this.literal(type).text};`);
      this.scopes[0].push({ name: name + suffix, type });
    }
    this.scopes[0].push({ name: "seed", type: INT, fixed: true });
    lines.push(...this.helper(`inner${suffix}`), ...this.helper(`outer${suffix}`));
    this.scopes.push([]);
    const wanted = this.functions.flatMap(({ parameters }) => parameters.filter(({ direction }) => direction).map(({ type }) => type));
    const body = [INT, numeric("float", 3), ...wanted].flatMap((type) => this.declaration(type, 1));
    this.exit = () => `return ${this.value(UINT, 1).text};`;
    for (const { result } of this.functions) {
      this.startStatement();
      const call = this.call(result, 1);
      if (call && result) this.scopes.at(-1).push({ name: `called${body.length}`, type: result });
      if (call) body.push(result ? `${declarator(language, result, `called${body.length}`)} = ${call.text};` : `${call.text};`);
      body.push(...this.statement(2));
    }
    body.push("uint sum = 0u;", ...this.visible().flatMap(({ name, type }) => this.checksum(name, type)), "return sum;");
    return [...lines, `uint run${suffix}() {`, ...body.map((line) => `    ${line}`), "}", ""].join("\n");
  }
}

function prelude(language) {
  const name = (type) => typeName(language, type);
  const members = Object.entries(RECORD.members).map(([member, type]) => `${declarator(language, type, member)};`);
  const columns = ({ vectors }) => Array.from({ length: vectors }, (_, i) => `mod(m[${i}], 16.0)`).join(", ");
  const wraps = MATRICES.map((type) => `${name(type)} wrap(${name(type)} m) { return ${name(type)}(${columns(type)}); }\n`);
  return (
    `${language.head}struct Record { ${members.join(" ")} };\n${language.global}int seed = 0;\n${language === GLSL ? wraps.join("") : ""}` +
    `uint fold(uint sum, ${name(numeric("int", 4))} v) { return sum * 31u + uint(v.x + v.y * 67 + v.z * 4099 + v.w * 262147); }\n`
  );
}

const texts = new Map();

/** Every tenth program is a maze. Each goes into many shaders, so it is kept. */
function textOf(language, seed) {
  const key = language.name + seed;
  if (!texts.has(key)) texts.set(key, new (seed % 10 === 4 ? Maze : Program)(seed, language).text());
  return texts.get(key);
}

/** One shader in which the pixel in column i runs the program of `seeds[i]`, with its row as the input. */
export function generate(language, seeds) {
  const cases = (column) => seeds.map((seed, i) => `    ${language === GLSL ? "" : "[branch] "}if (${column} == ${i}) sum = run_${seed}();\n`).join("");
  return prelude(language) + seeds.map((seed) => textOf(language, seed)).join("") + language.main(cases);
}
