// Text is searched sixteen bytes at a time, so these go through every length around the ends of a block.
import assert from "node:assert/strict";
import { convert, temporaryFile, test } from "../harness/index.mjs";

const LENGTHS = Array.from({ length: 50 }, (_, i) => i + 1);
const word = (length) => "q_Z9abcxyzA0".repeat(5).slice(0, length);

async function wgslOf(body) {
  const source = `float4 main(float x : TEXCOORD0) : SV_Target {\n${body}\nreturn x;\n}`;
  return Object.values((await convert(temporaryFile("lengths.hlsl", source), "wgsl")).files)[0];
}

test("words that start alike stay apart, wherever a line is continued in them", async () => {
  const declarations = LENGTHS.map((length) => `float ${word(length)}k = x;`);
  const uses = LENGTHS.map((length) => `x += ${word(length)}\\\nk * ${length}.5;`);
  const text = await wgslOf([...declarations, ...uses].join("\n"));
  for (const length of LENGTHS) assert.ok(text.includes(`+= ${word(length)}k * ${length}.5;`), word(length));
});

test("comments and indentation of any length", async () => {
  const lines = LENGTHS.map((length) => `${" ".repeat(length)}\n${"\t".repeat(length)}/*${word(length)}*/ x += 1; //${word(length)}.`);
  const text = await wgslOf(`x = 0;\n${lines.join("\n")}`);
  for (const length of LENGTHS) assert.match(text, new RegExp(`\n\n +/\\*${word(length)}\\*/\n.* //${word(length)}\\.\n`));
});

test("a skipped group ends at a directive in any column", async () => {
  const text = await wgslOf(LENGTHS.map((length) => `#if 0\n${word(length)} "#endif"\n#else\nx += ${length}.5;\n#endif`).join("\n"));
  assert.equal(text.match(/\+= \d+\.5;/g).length, LENGTHS.length);
});

test("indentation stops at twenty levels", async () => {
  const text = await wgslOf(`${"if (x > 0) {".repeat(40)} x += 1; ${"}".repeat(40)}`);
  assert.equal(Math.max(...text.split("\n").map((line) => line.search(/\S/))), 80);
});
