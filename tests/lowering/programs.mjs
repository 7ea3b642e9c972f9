// Random GLSL functions on integers, full of effects, each with a JavaScript twin that gives its true result.
// A node is `{ text, run }`. A place's `run` gives `[object, key]`, and a statement's gives the jump that it makes.

const SCALARS = ["a", "b", "c", "g"];
const OPERATORS = {
  "+": (x, y) => (x + y) | 0,
  "-": (x, y) => (x - y) | 0,
  "*": Math.imul,
  "^": (x, y) => x ^ y,
};
const HELPERS = `int g;
int bump(inout int x, int by) { x += by; return x ^ 5; }
int touch(int x) { g = g * 3 + x; return g; }
int peek(int x) { return g * x + 1; }
int turn(inout ivec2 p) { p = ivec2(p.y + g, p.x); return p.x; }
`;

function generator(seed) {
  let state = seed;
  const below = (count) => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) % 1000003 % count;
  const pick = (list) => list[below(list.length)];
  const read = ([object, key]) => object[key];
  const write = ([object, key], value) => (object[key] = value);
  const swizzle = () => pick(["xy", "yz", "zx", "yx"]);
  const lanes = (letters) => [...letters].map((letter) => "xyz".indexOf(letter));
  const remembered = [];
  let loops = 0;

  function place(depth) {
    const kind = below(6);
    if (kind > 1) {
      const name = pick(SCALARS);
      return { text: name, run: (s) => [s, name] };
    }
    const lane = below(3);
    if (kind) return { text: `v.${"xyz"[lane]}`, run: (s) => [s.v, lane] };
    const index = value(depth - 1);
    return { text: `list[${index.text} & 3]`, run: (s) => [s.list, index.run(s) & 3] };
  }

  function binary(operand) {
    const [symbol, left, right] = [pick(Object.keys(OPERATORS)), operand(), operand()];
    return { text: `(${left.text} ${symbol} ${right.text})`, run: (s) => OPERATORS[symbol](left.run(s), right.run(s)) };
  }

  // Few and often repeated, for the optimiser to reuse and hoist.
  function pure() {
    if (remembered.length < 3) {
      const [product, name] = [binary(() => binary(() => binary(() => value(0)))), pick(SCALARS)];
      const call = { text: `peek(${name})`, run: (s) => (Math.imul(s.g, s[name]) + 1) | 0 };
      remembered.push(pick([product, product, call]));
    }
    return pick(remembered);
  }

  function condition(depth) {
    if (depth <= 0 || below(2)) {
      const number = value(depth - 1);
      return { text: `(${number.text} & 2) == 0`, run: (s) => !(number.run(s) & 2) };
    }
    const [left, right, both] = [condition(depth - 1), condition(depth - 1), below(2)];
    const run = (s) => (both ? left.run(s) && right.run(s) : left.run(s) || right.run(s));
    return { text: `(${left.text} ${both ? "&&" : "||"} ${right.text})`, run };
  }

  const effects = [
    (depth) => {
      const [target, source, symbol] = [place(depth), value(depth - 1), pick(["", ...Object.keys(OPERATORS)])];
      const run = (s) => {
        const [at, given] = [target.run(s), source.run(s)];
        return write(at, symbol ? OPERATORS[symbol](read(at), given) : given);
      };
      return { text: `(${target.text} ${symbol}= ${source.text})`, run };
    },
    (depth) => {
      const [target, after] = [place(depth), below(2)];
      const run = (s) => {
        const at = target.run(s);
        return (write(at, (read(at) + 1) | 0) - after) | 0;
      };
      return { text: after ? `${target.text}++` : `(++${target.text})`, run };
    },
    (depth) => {
      const [target, by] = [place(depth), pick([value(0), pure()])];
      const run = (s) => {
        const at = target.run(s);
        return write(at, (read(at) + by.run(s)) | 0) ^ 5;
      };
      return { text: `bump(${target.text}, ${by.text})`, run };
    },
    (depth) => {
      const x = value(depth - 1);
      const run = (s) => {
        const given = x.run(s);
        return (s.g = (Math.imul(s.g, 3) + given) | 0);
      };
      return { text: `touch(${x.text})`, run };
    },
    () => {
      const letters = swizzle();
      const [x, y] = lanes(letters);
      return { text: `turn(v.${letters})`, run: (s) => ([s.v[x], s.v[y]] = [(s.v[y] + s.g) | 0, s.v[x]])[0] };
    },
    (depth) => {
      const [letters, parts, adds] = [swizzle(), [value(depth - 1), value(depth - 1)], below(2)];
      const run = (s) => {
        const given = parts.map((part) => part.run(s));
        return lanes(letters).map((lane, i) => (s.v[lane] = (adds * s.v[lane] + given[i]) | 0))[1];
      };
      return { text: `(v.${letters} ${adds ? "+=" : "="} ivec2(${parts[0].text}, ${parts[1].text})).y`, run };
    },
  ];

  function value(depth) {
    const kind = below(depth <= 0 ? 4 : 14);
    if (kind === 0) {
      const number = below(9);
      return { text: `${number}`, run: () => number };
    }
    if (kind < 4) {
      const source = place(depth);
      return { text: source.text, run: (s) => read(source.run(s)) };
    }
    if (kind < 7) return binary(() => value(depth - 1));
    if (kind < 9) return pure();
    if (kind < 12) return pick(effects)(depth);
    const [test, left, right] = [condition(depth - 1), value(depth - 1), value(depth - 1)];
    if (kind === 12) return { text: `(${left.text}, ${right.text})`, run: (s) => (left.run(s), right.run(s)) };
    return { text: `(${test.text} ? ${left.text} : ${right.text})`, run: (s) => (test.run(s) ? left : right).run(s) };
  }

  function runAll(statements, s) {
    for (const { run } of statements) {
      const jump = run(s);
      if (jump) return jump;
    }
  }

  function block(depth, jumps) {
    const statements = Array.from({ length: 1 + below(3) }, () => statement(depth - 1, jumps));
    return { text: `{\n${statements.map(({ text }) => text).join("\n")}\n}`, run: (s) => runAll(statements, s) };
  }

  function loop(depth) {
    const [i, kind, body] = [`i${loops++}`, below(3), block(depth, ["break", "continue"])];
    const [step, test] = [pick(effects)(1), pick([condition(1), { text: "true", run: () => true }])];
    const text = [
      `for (int ${i} = 0; ${i} < 3 && ${test.text}; ${i}++, ${step.text}) ${body.text}`,
      `int ${i} = 0; while (${i}++ < 3 && ${test.text}) ${body.text}`,
      `int ${i} = 0; do ${body.text} while (++${i} < 3 && ${test.text});`,
    ][kind];
    const run = (s) => {
      for (let turn = 0; turn < 3 && ((kind === 2 && !turn) || test.run(s)) && body.run(s) !== "break"; turn++)
        if (kind === 0) step.run(s);
    };
    return { text, run };
  }

  function selection(depth, jumps) {
    const [selector, labels] = [value(1), pick([[0, 1, 2], [3, "default", 1], [0, 1, 2, 3, 4, "default"]])];
    const leave = { text: "break;", run: () => "break" };
    const cases = labels.map(() => [block(depth - 1, [...jumps, "break"]), ...(below(3) ? [] : [leave])]);
    const lines = labels.map((label, i) => `${label === "default" ? "" : "case "}${label}: ${cases[i].map(({ text }) => text).join(" ")}`);
    const run = (s) => {
      const chosen = selector.run(s) & 7;
      const first = labels.indexOf(labels.includes(chosen) ? chosen : "default");
      return first >= 0 && runAll(cases.slice(first).flat(), s) === "continue" ? "continue" : undefined;
    };
    return { text: `switch (${selector.text} & 7) {\n${lines.join("\n")}\n}`, run };
  }

  function statement(depth, jumps) {
    const kind = below(depth <= 0 ? 5 : 9);
    if (kind === 0 && jumps.length) {
      const [test, jump] = [condition(1), pick(jumps)];
      return { text: `if (${test.text}) ${jump};`, run: (s) => (test.run(s) ? jump : undefined) };
    }
    if (kind < 5) {
      const effect = pick(effects)(3);
      return { text: `${effect.text};`, run: (s) => void effect.run(s) };
    }
    if (kind < 7) return loop(depth);
    if (kind === 7) return selection(depth, jumps);
    const [test, then, otherwise] = [condition(2), block(depth, jumps), block(depth, jumps)];
    return { text: `if (${test.text}) ${then.text} else ${otherwise.text}`, run: (s) => (test.run(s) ? then : otherwise).run(s) };
  }

  return () => block(3, []);
}

/** A fragment shader that draws the result of function i at pixel i, and those results. `one` must be set to 1. */
export function randomShader(seed, count) {
  const bodies = Array.from({ length: count }, (_, i) => generator(seed * 1000 + i)());
  const results = bodies.map(({ run }) => {
    const s = { a: 1, b: 2, c: 3, g: 4, v: [5, 6, 7], list: [8, 9, 10, 11] };
    run(s);
    return [s.a, s.b, s.c, s.g, ...s.v, ...s.list].reduce((sum, part) => (Math.imul(sum, 31) + part) | 0) & 0xffff;
  });
  const functions = bodies.map(({ text }, i) => `int f${i}() {
int a = one, b = 2 * one, c = 3 * one, list[4] = int[4](8 * one, 9, 10, 11);
ivec3 v = ivec3(5, 6, 7) * one;
g = 4 * one;
${text}
int sum = (((((a * 31 + b) * 31 + c) * 31 + g) * 31 + v.x) * 31 + v.y) * 31 + v.z;
return (((sum * 31 + list[0]) * 31 + list[1]) * 31 + list[2]) * 31 + list[3];
}`);
  const calls = bodies.map((_, i) => `if (int(gl_FragCoord.x) == ${i}) color = vec4(f${i}() & 0xffff);`);
  const source = `#version 450\nuniform int one;\nout vec4 color;\n${HELPERS}${functions.join("\n")}\nvoid main() {\n${calls.join("\n")}\n}\n`;
  return { source, results };
}
