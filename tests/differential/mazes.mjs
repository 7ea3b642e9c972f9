// Programs of deeply nested loops, switches and jumps. Each gives a checksum of the paths that some inputs take.
import { GLSL } from "./languages.mjs";
import { Random } from "./random.mjs";

const DEPTH = 4;
const INPUTS = 6;
const indented = (lines) => lines.map((line) => `    ${line}`);

export class Maze {
  constructor(seed, language) {
    this.random = new Random(seed);
    this.suffix = `_${seed}`;
    this.glsl = language === GLSL;
    this.hint = this.glsl ? "" : "[loop] ";
  }

  /** Some bits of the path so far. Reading them may be a step too. */
  bits(mask) {
    const { random } = this;
    const path = random.pick(["path", "path", "path", "path++", "(path += 5u)", `advance${this.suffix}(path)`]);
    return `((${path} >> ${random.below(8)}) & ${mask}u)`;
  }

  test() {
    const one = () => `${this.bits(3)} ${this.random.pick(["== 0u", "!= 1u", "< 2u"])}`;
    // FXC runs both sides, in no stated order.
    return this.glsl && this.random.chance(25) ? `${one()} ${this.random.pick(["&&", "||"])} ${one()}` : one();
  }

  step() {
    const number = `${1 + this.random.below(99)}u`;
    return this.random.chance(15) ? `marks[path & 1u] += ${number};` : `path = path * 7u + ${number};`;
  }

  jump(jumps) {
    const word = this.random.pick(jumps);
    return word === "return" ? `return path + ${2 + this.random.below(99)}u;` : `${word};`;
  }

  /** `jumps` are the words that may leave the block. */
  block(depth, jumps) {
    const lines = Array.from({ length: 1 + this.random.below(2) }, () => this.statement(depth, jumps)).flat();
    return indented(this.random.chance(50) ? [...lines, this.step()] : lines);
  }

  branch(depth, jumps) {
    const lines = [`if (${this.test()}) {`, ...this.block(depth, jumps)];
    if (this.random.chance(20)) lines.push(`    ${this.jump(jumps)}`);
    if (this.random.chance(40)) lines.push("} else {", ...this.block(depth, jumps));
    return [...lines, "}"];
  }

  loop(depth, outer) {
    const { random, hint } = this;
    const [turn, turns] = [`turn${depth}`, "2 + seed"];
    const more = random.chance(30) ? ` && (${this.test()})` : "";
    const body = this.block(depth, [...outer.filter((word) => word === "return"), "break", "continue", "continue"]);
    return random.pick([
      [`${hint}for (int ${turn} = 0; ${turn} < ${turns}${more}; ${turn}++${random.chance(30) ? ", path ^= 9u" : ""}) {`, ...body, "}"],
      [`{ int ${turn} = 0; ${hint}while (${turn}++ < ${turns}${more}) {`, ...body, "} }"],
      [`{ int ${turn} = 0; ${hint}do {`, ...body, `} while (++${turn} < ${turns}${more}); }`],
      [`{ int ${turn} = 0; ${hint}for (;;) { if (${turn}++ >= ${turns}) break;`, ...body, "} }"],
    ]);
  }

  /** FXC has no fall-through from a case that does something, and no `continue` in a switch. It gets a `return` there wrong, and a lone case. */
  choice(depth, outer) {
    const { random, glsl } = this;
    const jumps = [...outer.filter((word) => glsl && word !== "break"), "break"];
    const labels = ["case 0u:", "case 2u: case 3u:", "case 1u:"].slice(0, 1 + random.below(3));
    if (random.chance(70) || (!glsl && labels.length === 1)) labels.splice(random.below(labels.length + 1), 0, "default:");
    const end = () => (glsl && random.chance(40) ? "}" : `} ${random.chance(20) ? this.jump(jumps) : "break;"}`);
    const cases = labels.flatMap((label) => [`${label} {`, ...this.block(random.below(depth + 1), jumps), end()]);
    return [`switch (${this.bits(random.pick([3, 7]))}) {`, ...cases, "}"];
  }

  statement(depth, jumps) {
    const { random } = this;
    if (depth && random.chance(30 + 12 * depth)) return this[random.pick(["branch", "loop", "choice"])](depth - 1, jumps);
    return [random.chance(50) ? this.step() : `if (${this.test()}) ${this.jump(jumps)}`];
  }

  text() {
    const { random, suffix, hint } = this;
    const body = this[random.pick(["loop", "loop", "choice"])](DEPTH - 1, ["return"]);
    return `uint advance${suffix}(inout uint path) { path = path * 3u + 1u; return path >> 2; }
uint walk${suffix}(uint path, inout uint marks[2]) {
${indented(body).join("\n")}
    return path + 1u;
}
uint run${suffix}() {
    uint sum = uint(seed), marks[2] = ${this.glsl ? "uint[2](0u, 0u)" : "{0u, 0u}"};
    ${hint}for (int i = 0; i < ${INPUTS} + seed; i++) sum = sum * 31u + walk${suffix}((sum + uint(i)) * 2654435761u >> 9, marks);
    return sum + marks[0] * 67u + marks[1] * 4099u;
}
`;
  }
}
