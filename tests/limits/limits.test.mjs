import assert from "node:assert/strict";
import { assertDone, assertRefused, capped, project } from "../driver/support.mjs";
import { test } from "../harness/index.mjs";
import { DEEP, REFUSED, WIDE } from "./inputs.mjs";

const TARGETS = "wgsl,msl,hlsl,glsl";
const TOO_DEEP = 20_000;

function write(folder, text) {
  const name = text.startsWith("#version") ? "a.frag" : "a.hlsl";
  project(folder, { [name]: text });
  return name;
}

/** A crash or a hang rejects. */
async function assertConvertedOrRefused(folder, words) {
  const { status, stderr } = await capped(folder, words);
  assert.ok(status <= 1, stderr);
  assert.doesNotMatch(stderr, /out of memory|internal error/);
}

for (const [name, [depth, make]] of Object.entries(DEEP))
  test(`${name}: ${depth} convert, and ${TOO_DEEP} convert or are refused`, async ({ folder }) => {
    const file = write(folder, make(depth));
    await assertDone(capped(folder, `${file} -t ${TARGETS} -o out/`));
    await assertDone(capped(folder, `${file} -t wgsl -O -o out/`));
    await assertConvertedOrRefused(folder, `${file} -t essl100 -o out/`);
    await assertConvertedOrRefused(folder, `${write(folder, make(TOO_DEEP))} -t wgsl -O -o out/`);
  });

for (const [name, text] of Object.entries(WIDE))
  test(`${name}: converted or refused in little memory`, async ({ folder }) => {
    const file = write(folder, text);
    for (const words of ["-t wgsl -O", "-t msl", "-t hlsl", "-t essl100"]) await assertConvertedOrRefused(folder, `${file} ${words} -o out/`);
  });

for (const [name, [text, message]] of Object.entries(REFUSED))
  test(`${name}: refused`, ({ folder }) => assertRefused(capped(folder, `${write(folder, text)} -t wgsl`), 1, message));
