import assert from "node:assert/strict";
import { assertDone, assertRefused, capped } from "../driver/support.mjs";
import { test } from "../harness/index.mjs";
import { DEEP, WIDE, pixel, repeat } from "./inputs.mjs";
import { MANY } from "./many.mjs";
import { REFUSED } from "./refused.mjs";
import { save } from "./support.mjs";

const TARGETS = "wgsl,msl,hlsl,glsl";
const TOO_DEEP = 20_000;

/** A crash or a hang rejects. */
async function assertConvertedOrRefused(folder, words) {
  const { status, stderr } = await capped(folder, words);
  assert.ok(status <= 1, stderr);
  assert.doesNotMatch(stderr, /out of memory|internal error/);
}

for (const [name, [depth, make]] of Object.entries(DEEP))
  test(`${name}: ${depth} convert, and ${TOO_DEEP} convert or are refused`, async ({ folder }) => {
    const file = save(folder, make(depth));
    await assertDone(capped(folder, `${file} -t ${TARGETS} -o out/`));
    await assertDone(capped(folder, `${file} -t wgsl -O -o out/`));
    await assertConvertedOrRefused(folder, `${file} -t essl100 -o out/`);
    await assertConvertedOrRefused(folder, `${save(folder, make(TOO_DEEP))} -t wgsl -O -o out/`);
  });

for (const [name, text] of Object.entries(WIDE))
  test(`${name}: converted or refused in little memory`, async ({ folder }) => {
    const file = save(folder, text);
    for (const words of ["-t wgsl -O", "-t msl", "-t hlsl", "-t essl100"]) await assertConvertedOrRefused(folder, `${file} ${words} -o out/`);
  });

for (const [name, make] of Object.entries(MANY))
  test(`${name}: 1,000 convert`, ({ folder }) => assertDone(capped(folder, `${save(folder, make(1000))} -t wgsl,msl -o out/`)));

for (const [name, [make, message, words = "-t wgsl"]] of Object.entries(REFUSED))
  test(`${name}: refused`, async ({ folder }) => {
    const messages = await assertRefused(capped(folder, `${save(folder, make())} ${words}`), 1, message);
    assert.ok(messages.length < 100_000);
  });

test("100,000 macros in as many conditions convert", async ({ folder }) => {
  const macros = repeat(100_000, (i) => `#ifndef M${i}\n#define M${i}(x) x`);
  save(folder, `${macros}\n${"#endif\n".repeat(100_000)}${pixel("", "x = M99999(0.125);")}`);
  assert.match(await assertDone(capped(folder)), /0\.125/);
});

test("a member of a large struct is found, and hides that of a base", async ({ folder }) => {
  const members = (type) => repeat(100, (i) => `${type} m${i};`);
  const before = `struct Base { ${members("float")} float own; }; struct S : Base { ${members("float2")} }; S s;`;
  await assertDone(capped(folder, `${save(folder, pixel(before, "x = s.m0.y + s.m99.y + s.own;"))} -t wgsl`));
  await assertRefused(capped(folder, `${save(folder, pixel(before, "x = s.m100;"))} -t wgsl`), 1, /m100/);
});
