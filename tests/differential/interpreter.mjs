// Runs the GLSL and HLSL that the generator writes, to settle what a program means when compilers disagree.
// Parsing gives closures that take a scope: an expression's gives a place, and a statement's the jump that leaves it.
import { arrayOf, numeric } from "./languages.mjs";
import { BUILT_INS, UNARY, binary, construct, convert, gathered, partOf, scalarOf, select } from "./values.mjs";

const TOKEN = /\d[\d.]*[uf]?|\w+|<<=?|>>=?|&&|\|\||\+\+|--|[-+*/%&|^<>=!]=|\S/g;
const LEVELS = ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"].map((signs) => signs.split(" "));
const GLSL_SCALARS = { "": "float", i: "int", u: "uint", b: "bool" };

function holding(value) {
  return { get: () => value, set: (next) => void (value = next) };
}

const isTrue = (place) => place.get().items[0] !== 0;
const store = (place, value) => (place.set(convert(place.get().type, value)), holding(place.get()));
const valuesOf = (expressions, scope) => expressions.map((expression) => expression(scope).get());

function runAll(statements, scope) {
  for (const statement of statements) {
    const jump = statement(scope);
    if (jump) return jump;
  }
  return undefined;
}

class Interpreter {
  constructor(code, isGlsl) {
    this.tokens = code.replace(/^(#|precision|layout|out |uniform ).*|^(cbuffer|\w+ main\()[^]*?^\};?/gm, "").match(TOKEN).reverse();
    Object.assign(this, { isGlsl, structs: new Map(), functions: [], globals: Object.create(null) });
    while (this.tokens.length) this.statement()(this.globals);
  }

  peek(ahead = 0) {
    return this.tokens.at(-1 - ahead);
  }

  accept(...tokens) {
    return tokens.includes(this.peek()) && this.tokens.pop();
  }

  /** Gives `result`, which has been read before the token. */
  expect(token, result) {
    if (!this.accept(token)) throw new Error(`expected ${token} at ${this.tokens.slice(-8).reverse().join(" ")}`);
    return result;
  }

  listUntil(end, read, separator = ",") {
    const items = [];
    for (; !this.accept(end); this.accept(separator)) items.push(read());
    return items;
  }

  typeNamed(name) {
    const [, scalar, first, second] = /^(float|int|uint|bool)(?:(\d)(?:x(\d))?)?$/.exec(name) ?? [];
    if (scalar && !(this.isGlsl && first)) return second ? numeric(scalar, +second, +first) : numeric(scalar, +(first ?? 1));
    const [, prefix, kind, count, size] = (this.isGlsl && /^([iub]?)(vec|mat)(\d)(?:x(\d))?$/.exec(name)) || [];
    if (kind) return kind === "vec" ? numeric(GLSL_SCALARS[prefix], +count) : numeric("float", +(size ?? count), +count);
    return name === "void" ? {} : this.structs.get(name);
  }

  withCount(type) {
    return this.accept("[") ? this.expect("]", arrayOf(type, Number(this.tokens.pop()))) : type;
  }

  type() {
    return this.withCount(this.typeNamed(this.tokens.pop()));
  }

  declarator(base = this.type()) {
    return { name: this.tokens.pop(), type: this.withCount(base) };
  }

  call(name, places) {
    const values = places.map(({ value }) => value);
    const named = this.functions.filter((each) => each.name === name);
    const callee = named.find(({ parameters }) => parameters.every(({ type }, i) => type.key === values[i].type.key)) ?? named[0];
    if (!callee) return BUILT_INS[name](...values);
    const scope = Object.create(this.globals);
    callee.parameters.forEach(({ name, type }, i) => (scope[name] = holding(convert(type, values[i]))));
    const value = callee.body(scope)?.value;
    callee.parameters.forEach(({ name, isWritten }, i) => isWritten && store(places[i].place, scope[name].get()));
    return value && convert(callee.type, value);
  }

  primary() {
    if (this.accept("(")) return this.expect(")", this.expression());
    const type = this.typeNamed(this.peek()) && this.type();
    const word = type || this.tokens.pop();
    if (this.accept("(")) {
      const list = this.listUntil(")", () => this.assignment());
      if (type) return (scope) => holding(construct(type, valuesOf(list, scope), this.isGlsl));
      const evaluated = (place) => ({ place, value: place.get() });
      return (scope) => holding(this.call(word, list.map((argument) => evaluated(argument(scope)))));
    }
    if (word === "true" || word === "false") return () => holding(scalarOf("bool", Number(word === "true")));
    if (!/^\d/.test(word)) return (scope) => scope[word];
    return () => holding(scalarOf(word.includes(".") ? "float" : word.endsWith("u") ? "uint" : "int", parseFloat(word)));
  }

  stepping(sign, operand, givesOld) {
    return (scope) => {
      const place = operand(scope), old = place.get();
      const updated = store(place, binary(sign[0], old, scalarOf("int", 1)));
      return givesOld ? holding(old) : updated;
    };
  }

  postfix(whole = this.primary()) {
    const sign = this.accept(".", "[", "++", "--");
    if (!sign) return whole;
    if (sign.length === 2) return this.postfix(this.stepping(sign, whole, true));
    const key = sign === "." ? this.tokens.pop() : this.expect("]", this.expression());
    return this.postfix((scope) => partOf(whole(scope), sign === "." ? key : key(scope).get().items[0]));
  }

  unary() {
    if (this.peek() === "(" && this.typeNamed(this.peek(1)) && this.peek(2) === ")") {
      const [, type, , operand] = [this.tokens.pop(), this.type(), this.tokens.pop(), this.unary()];
      return (scope) => holding(convert(type, operand(scope).get()));
    }
    const sign = this.accept("-", "~", "!", "++", "--");
    if (!sign) return this.postfix();
    const operand = this.unary();
    return sign in UNARY ? (scope) => holding(UNARY[sign](operand(scope).get())) : this.stepping(sign, operand, false);
  }

  /** Only GLSL skips an operand of `&&`, `||` or `?:`. */
  operation(level = 0, left = level === LEVELS.length ? this.unary() : this.operation(level + 1)) {
    const sign = this.accept(...(LEVELS[level] ?? []));
    if (!sign) return left;
    const right = this.operation(level + 1);
    return this.operation(level, (scope) => {
      const first = holding(left(scope).get());
      if (this.isGlsl && level < 2 && isTrue(first) === (sign === "||")) return first;
      return holding(binary(sign, first.get(), right(scope).get(), this.isGlsl));
    });
  }

  assignment() {
    const left = this.operation();
    if (this.accept("?")) {
      const [then, otherwise] = [this.expect(":", this.expression()), this.assignment()];
      if (this.isGlsl) return (scope) => holding((isTrue(left(scope)) ? then : otherwise)(scope).get());
      return (scope) => holding(select(...valuesOf([left, then, otherwise], scope)));
    }
    const sign = this.accept(..."= += -= *= /= %= &= |= ^= <<= >>=".split(" "));
    if (!sign) return left;
    const right = this.assignment();
    return (scope) => {
      const [place, value] = [left(scope), right(scope).get()];
      return store(place, sign === "=" ? value : binary(sign.slice(0, -1), place.get(), value, this.isGlsl));
    };
  }

  expression() {
    const first = this.assignment(), rest = this.accept(",") && this.expression();
    return rest ? (scope) => (first(scope), rest(scope)) : first;
  }

  /** The expressions in braces, however they nest. */
  braced() {
    return this.accept("{") ? this.listUntil("}", () => this.braced()).flat() : [this.assignment()];
  }

  variable({ name, type }) {
    const list = this.accept("=") ? this.braced() : [];
    const make = (values) => (values.length === 1 ? convert(type, values[0]) : gathered(type, values));
    return (scope) => void (scope[name] = holding(make(valuesOf(list, scope))));
  }

  declaration() {
    const base = this.type(), first = this.declarator(base);
    if (this.accept("(")) {
      const parameters = this.listUntil(")", () => ({ isWritten: this.accept("out", "inout"), ...this.declarator() }));
      this.functions.push({ ...first, parameters, body: this.statement() });
      return () => undefined;
    }
    const variables = [this.variable(first)];
    while (this.accept(",")) variables.push(this.variable(this.declarator(base)));
    return this.expect(";", (scope) => runAll(variables, scope));
  }

  condition() {
    this.expect("(");
    return this.expect(")", this.expression());
  }

  loop(word) {
    const optional = (end) => (this.accept(end) ? undefined : this.expect(end, this.expression()));
    let start, test, step, body;
    if (word === "for") [, start, test, step, body] = [this.expect("("), this.statement(), optional(";"), optional(")"), this.statement()];
    else if (word === "while") [test, body] = [this.condition(), this.statement()];
    else [body, test] = [this.expect("while", this.statement()), this.expect(";", this.condition())];
    return (outer) => {
      const scope = Object.create(outer);
      start?.(scope);
      for (let untested = word === "do"; untested || !test || isTrue(test(scope)); untested = false, step?.(scope)) {
        const jump = body(scope);
        if (jump && jump.word !== "continue") return jump.word === "break" ? undefined : jump;
      }
      return undefined;
    };
  }

  choice() {
    const selector = this.expect("{", this.condition()), statements = [], labels = [];
    while (!this.accept("}")) {
      const word = this.accept("case", "default");
      if (word) labels.push({ at: statements.length, value: this.expect(":", word === "case" && this.operation()) });
      else statements.push(this.statement());
    }
    return (scope) => {
      const [chosen] = selector(scope).get().items;
      const label = labels.find(({ value }) => value && value(scope).get().items[0] === chosen) ?? labels.find(({ value }) => !value);
      const jump = label && runAll(statements.slice(label.at), Object.create(scope));
      return jump?.word === "break" ? undefined : jump;
    };
  }

  statement() {
    if (this.accept("[")) this.listUntil("]", () => this.tokens.pop());
    while (this.accept("static", "const"));
    if (this.accept(";")) return () => undefined;
    if (this.accept("{")) {
      const statements = this.listUntil("}", () => this.statement(), ";");
      return (scope) => runAll(statements, Object.create(scope));
    }
    if (this.accept("struct")) {
      const key = this.expect("{", this.tokens.pop()), members = this.listUntil("}", () => this.declarator(), ";");
      this.structs.set(key, { key, members: Object.fromEntries(members.map(({ name, type }) => [name, type])) });
      return () => undefined;
    }
    if (this.accept("if")) {
      const [test, then, otherwise] = [this.condition(), this.statement(), this.accept("else") && this.statement()];
      return (scope) => (isTrue(test(scope)) ? then(scope) : otherwise && otherwise(scope));
    }
    if (this.accept("switch")) return this.choice();
    if (["for", "while", "do"].includes(this.peek())) return this.loop(this.tokens.pop());
    if (this.typeNamed(this.peek()) && this.peek(1) !== "(") return this.declaration();
    const word = this.accept("break", "continue", "return");
    const expression = this.expect(";", this.peek() === ";" ? undefined : this.expression());
    return (scope) => {
      const value = expression?.(scope).get();
      return word && { word, value };
    };
  }
}

/** The checksum of the program `seed` in `code`, with `row` as its input. */
export function interpret(code, isGlsl, seed, row) {
  const interpreter = new Interpreter(code, isGlsl);
  interpreter.globals.seed.set(scalarOf("int", row));
  return interpreter.call(`run_${seed}`, []).items[0];
}
