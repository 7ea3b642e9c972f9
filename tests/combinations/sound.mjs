// Well-defined compute shaders that move values between places of every kind, and the sum that each must give.
import { Random } from "../differential/random.mjs";
import { sourceOf } from "./languages.mjs";
import { Program, literal } from "./program.mjs";
import { numeric, scalarsOf } from "./types.mjs";

const read = ({ variable, positions }) => positions.map((at) => variable.values[at]);

function write({ variable, positions }, values) {
  const scalars = scalarsOf(variable.type);
  positions.forEach((at, i) => (variable.values[at] = scalars[at].scalar === "bool" ? +!!values[i] : values[i]));
}

/** Adds a value's scalars to the sum, each with another weight. */
function addUp(program, type, text, values) {
  const terms = scalarsOf(type, text).map((scalar, i) => `float(${scalar.text}) * ${i + 1}.0`);
  if (terms.length) program.statements.push(`sum += ${terms.join(" + ")};`);
  program.sum += values.reduce((sum, value, i) => sum + value * (i + 1), 0);
}

function addResult(program, type, expression, values) {
  const name = program.name("got");
  program.statements.push(`${program.declare(type, name)} = ${expression};`);
  addUp(program, type, name, values);
}

const isNumber = (type) => type.shape && type.scalar !== "bool";
const isMatrix = (type) => type.shape?.length === 2;
const rowsOf = (values, { shape: [count, length] }) => Array.from({ length: count }, (_, i) => values.slice(i * length, (i + 1) * length));
const transposed = (rows) => rows[0].map((_, i) => rows.map((row) => row[i]));
const dot = (a, b) => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** Each use takes makers of places to read and to write, and gives something false if it does not suit the type. */
function usesOf(program, type, source, target) {
  const { random, language, statements } = program;
  const isHlsl = language.name === "hlsl";
  const assign = (to, expression, values) => {
    if (random.chance(70)) statements.push(`${to.text} = ${expression};`);
    else addResult(program, type, `${to.text} = ${expression}`, values);
    write(to, values);
    return true;
  };
  const update = (operator, combine) => {
    const [to, from] = [target(), source(random.chance(30) ? numeric(type.scalar) : type)];
    const operand = read(from);
    const values = read(to).map((value, i) => combine(value, operand[i % operand.length]));
    if (random.chance(70)) statements.push(`${to.text} ${operator} ${from.text};`);
    else addResult(program, type, `${to.text} ${operator} ${from.text}`, values);
    write(to, values);
    return true;
  };
  return [
    (from = source()) => assign(target(), from.text, read(from)),
    (from = source()) => !addResult(program, type, from.text, read(from)),
    isNumber(type) && (() => update("+=", (a, b) => a + b)),
    isNumber(type) && !(isMatrix(type) && language.constructsAll) && (() => update("*=", (a, b) => a * b)),
    isNumber(type) &&
      ((place = target(), isPostfix = random.chance(50)) => {
        const after = read(place).map((value) => value + 1);
        addResult(program, type, isPostfix ? `${place.text}++` : `++${place.text}`, isPostfix ? read(place) : after);
        return !write(place, after);
      }),
    (!isHlsl || type.shape) &&
      ((first = source(), second = source(), choice = random.below(2)) =>
        assign(target(), `zero == ${choice} ? ${first.text} : ${second.text}`, read(choice ? second : first))),
    (first = target(), second = target(), name = program.name("swap")) => {
      const keeps = random.chance(50);
      const parameters = `inout ${program.declare(type, "a")}, ${keeps ? "inout" : "out"} ${program.declare(type, "b")}`;
      program.globals.push(`void ${name}(${parameters}) { ${program.declare(type, "old")} = ${keeps ? "b" : "a"}; b = a; a = old; }`);
      statements.push(`${name}(${first.text}, ${second.text});`);
      const old = read(keeps ? second : first);
      write(second, read(first));
      return !write(first, old);
    },
    !language.constructsAll && !type.element && (() => assign(target(), `(${program.spell(type)})1`, scalarsOf(type).map(() => 1))),
    isHlsl &&
      !type.element &&
      ((count = scalarsOf(type).length, from = source(program.struct([{ element: numeric("int"), count: count + random.below(2) }]))) =>
        assign(target(), `(${program.spell(type)})${from.text}`, read(from).slice(0, count).map((value, i) => (scalarsOf(type)[i].scalar === "bool" ? +!!value : value)))),
    isMatrix(type) &&
      ((from = source({ ...type, shape: type.shape.toReversed() })) =>
        assign(target(), `transpose(${from.text})`, transposed(rowsOf(read(from), { shape: type.shape.toReversed() })).flat())),
    isNumber(type) &&
      type.shape[0] > 1 &&
      !isMatrix(type) &&
      language.hasMatrix(type.scalar) &&
      ((inner = 2 + random.below(3), isRight = random.chance(50)) => {
        const shape = isRight ? [type.shape[0], inner] : [inner, type.shape[0]];
        const [matrix, vector] = [source({ ...numeric(type.scalar, ...shape), order: random.pick(["", "row_major"]) }), source(numeric(type.scalar, inner))];
        const [left, right] = isRight ? [matrix.text, vector.text] : [vector.text, matrix.text];
        const rows = rowsOf(read(matrix), { shape });
        return assign(target(), language.constructsAll ? `${right} * ${left}` : `mul(${left}, ${right})`, (isRight ? rows : transposed(rows)).map((row) => dot(row, read(vector))));
      }),
    /^u?int$/.test(type.scalar) &&
      !type.shape.length &&
      ((place = target(type, (home) => home.isShared), name = program.name("before")) => {
        const [before] = read(place);
        const operands = `${place.text}, ${literal(type.scalar, 2)}`;
        statements.push(`${program.declare(type, name)}; ${isHlsl ? `InterlockedAdd(${operands}, ${name})` : `${name} = atomicAdd(${operands})`};`);
        addUp(program, type, name, [before]);
        return !write(place, [before + 2]);
      }),
  ];
}

function addStatement(program) {
  const type = program.anyType();
  const written = [];
  const source = (wanted = type) => program.place(wanted);
  const target = (wanted = type, suits = (home) => home.writable) => written[written.push(program.place(wanted, suits)) - 1];
  program.random.oneOf(usesOf(program, type, source, target));
  for (const { variable } of written) addUp(program, variable.type, variable.text, variable.values);
}

/** `set` has the contents of the buffers. */
export function soundShader(language, seed) {
  const scalars = ["float", "float", "float", "int", "uint", "bool"];
  const program = new Program(language, new Random(seed), { stage: "compute", homes: language.homes, scalars, fewestMembers: 1, sum: 0 });
  addStatement(program);
  return { file: language.file("compute"), stage: "compute", source: sourceOf(program), set: program.set, sum: program.sum };
}
