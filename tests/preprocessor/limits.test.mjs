import assert from "node:assert/strict";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { assertDone, assertRefused, capped, pixelShader, project } from "../driver/support.mjs";
import { test } from "../harness/index.mjs";

const lines = (count, line) => Array.from({ length: count }, (_, i) => `${line(i)}\n`).join("");
const doubling = (body) => `#define M0(x) x\n${lines(40, (i) => `#define M${i + 1}(x) ${body(`M${i}`)}`)}`;
const DEEP = 100_000;

const HOSTILE = {
  "an include cycle": [{ "a.hlsl": '#include "b.h"', "b.h": '#include "a.hlsl"' }, /nested deeper than the limit of 64/],
  "includes that double": [
    { "a.hlsl": '#include "0.h"', "30.h": "", ...Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`${i}.h`, `#include "${i + 1}.h"\n`.repeat(2)])) },
    /more includes than the limit/,
  ],
  "a large file included often": [{ "a.hlsl": '#include "b.h"\n'.repeat(100), "b.h": `/*${" ".repeat(1 << 20)}*/` }, /add up to more/],
  "a macro that doubles": [{ "a.hlsl": `${doubling((m) => `${m}(x) ${m}(x)`)} M40()` }, /limit of \d+ tokens/],
  "an argument that doubles": [{ "a.hlsl": `${doubling((m) => `${m}(x x)`)} M40(;)` }, /limit of \d+ tokens/],
  "a name that doubles": [{ "a.hlsl": `${doubling((m) => `${m}(x##x)`)} M40(a)` }, /limit of \d+ tokens/],
  "a string that doubles": [{ "a.hlsl": `${doubling((m) => `${m}(#x #x)`)} M40(a)` }, /limit of \d+ tokens/],
  "a chain of macros": [{ "a.hlsl": `${lines(300, (i) => `#define M${i} M${i + 1}`)} M0` }, /nested deeper than the limit of 256/],
  "nested arguments": [{ "a.hlsl": `#define F(x) x\n${"F(".repeat(DEEP)}${")".repeat(DEEP)}` }, /limit/],
  "brackets in a condition": [{ "a.hlsl": `#if ${"(".repeat(DEEP)}` }, /nested deeper than the limit of 256/],
  "open conditions": [{ "a.hlsl": "#if 1\n".repeat(DEEP) }, /more than 100 errors/],
  "stray characters": [{ "a.hlsl": "$".repeat(DEEP) }, /more than 100 errors/],
};

for (const [name, [files, message]] of Object.entries(HOSTILE))
  test(`${name}: refused in little memory`, async ({ folder }) => {
    project(folder, files);
    assert.ok((await assertRefused(capped(folder), 1, message)).length < 100_000);
  });

test("a file of 100 MB is refused, as an input and as an include", async ({ folder }) => {
  project(folder, { "a.hlsl": '#include "b.h"', "b.h": "" });
  for (const name of ["b.h", "a.hlsl"]) {
    truncateSync(join(folder, name), 100 << 20);
    await assertRefused(capped(folder), 1, /larger than the limit of 16 MB/);
  }
});

test("much that is below the limits converts", async ({ folder }) => {
  project(folder, { "a.hlsl": `${lines(DEEP, (i) => `#ifndef M${i}\n#define M${i}(x) x`)}${"#endif\n".repeat(DEEP)}${pixelShader("M99999(0.125)")}` });
  assert.match(await assertDone(capped(folder)), /0\.125/);
});
