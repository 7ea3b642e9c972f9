import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { execute, settings, test } from "../harness/index.mjs";
import { assertDone, assertRefused, contents, pixelShader, project } from "./support.mjs";

const CLEAN = `// Grüße 🌈\n#define HALF(x) \\\n    (x * 0.5)\n\n/* two\n   lines */\nfloat4 main() : SV_Target {\n    return HALF(3.0); // end\n}\n`;

function utf32(text) {
  return Buffer.from(new Uint32Array([...text].map((character) => character.codePointAt(0))).buffer);
}

test("a file as people save it gives the same output", async ({ folder }) => {
  const convert = (bytes, env) => assertDone(project(folder, { "é d/a b.hlsl": bytes })(["é d/a b.hlsl", "-t", "wgsl"], { env }));
  const expected = await convert(CLEAN);
  assert.match(expected, /Grüße 🌈/);
  const forms = {
    "byte-order mark": `\ufeff${CLEAN}`,
    CRLF: CLEAN.replaceAll("\n", "\r\n"),
    CR: CLEAN.replaceAll("\n", "\r"),
    "no final newline": CLEAN.trimEnd(),
    "a final zero": `${CLEAN}\0`,
    "UTF-16LE": Buffer.from(`\ufeff${CLEAN.replaceAll("\n", "\r\n")}`, "utf16le"),
    "UTF-16BE": Buffer.from(`\ufeff${CLEAN}`, "utf16le").swap16(),
    "UTF-32": utf32(`\ufeff${CLEAN}`),
    "no-break spaces": CLEAN.replace(/^(#define|float4| {4}return).*?[(;]/gm, (code) => code.replaceAll(" ", "\u00a0")),
  };
  for (const [form, bytes] of Object.entries(forms)) assert.equal(await convert(bytes), expected, form);
  assert.equal(await convert(CLEAN, { LC_ALL: "de_DE.UTF-8" }), expected);
});

test("so does an include, a prelude, a list and each other kind of text", async ({ folder }) => {
  const kinds = [
    ["b.h", "#define X \\\n 0.25\n", "a.hlsl"],
    ["b.h", "#define X \\\n 0.25\n", "plain.hlsl --prelude b.h"],
    ["list", "é b.hlsl\n", "@list"],
    ["a.arb", "!!ARBfp1.0\nMOV result.color, 0.25;\nEND\n", "a.arb"],
    ["a.shader", 'Shader "A" {\nSubShader { Pass { Color (0.25, 0, 0, 1) } }\n}\n', "a.shader"],
    ["a.json", '{"renderpass":\n[{"code":"void mainImage(out vec4 c, vec2 p) { c = vec4(0.25); }"}]}\n', "a.json"],
  ];
  project(folder, { "a.hlsl": `#include "b.h"\n${pixelShader("X")}`, "plain.hlsl": pixelShader("X"), "é b.hlsl": pixelShader("0.25") });
  for (const [name, text, words] of kinds) {
    const convert = (bytes) => assertDone(project(folder, { [name]: bytes })(`${words} -t wgsl`));
    const expected = await convert(text);
    assert.match(expected, /0\.25/);
    const spaced = name === "list" ? ` \t"é b.hlsl"  \n  \n` : text.replaceAll(" ", "\u00a0");
    for (const bytes of [`\ufeff${text}`, text.replaceAll("\n", "\r"), text.trimEnd(), spaced, Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le")])
      assert.equal(await convert(bytes), expected, words);
  }
});

test("bytes of another encoding in a comment do not change the code", async ({ folder }) => {
  // The second byte of the Shift-JIS character is a backslash.
  const run = project(folder, { "a.hlsl": Buffer.from(`// caf\xe9\n// \x94\x5c\n${pixelShader("0.25")}`, "latin1") });
  assert.match(await assertDone(run("a.hlsl -t wgsl")), /caf\ufffd[^]*0\.25/);
});

test("a file that is no shader is named for what it is", async ({ folder }) => {
  for (const [bytes, message] of [
    ["", /is empty/],
    ["// nothing\n", /has no code/],
    [Buffer.from("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "latin1"), /binary file/],
    [Buffer.from(pixelShader(), "utf16le"), /UTF-16 with no byte-order mark/],
    [Buffer.from(pixelShader("\xa01"), "latin1"), /:1:36: error: this byte is not UTF-8/],
    [pixelShader("1 − 2"), /non-ASCII character '−'/],
    ["float4 twice(float4 x) { return 2 * x; }", /entry point/],
  ])
    await assertRefused(project(folder, { "a.hlsl": bytes })("a.hlsl -t wgsl"), 1, message);
});

test("includes match in any letter case and with either slash, nearest first", async ({ folder }) => {
  const run = project(folder, {
    "src/a.hlsl": `#include "LIB\\Value.H"\n#include <far.h>\n#include "lib/value.h"\n${pixelShader("float4(A, B, C, 0)")}`,
    "src/lib/value.h": '#pragma once\n#include "near.h"\nstatic const float A = 1.25;',
    "src/lib/near.h": "#define B 2.25",
    "more/near.h": "#error too far",
    "more/far.h": "#define C 3.25",
  });
  assert.deepEqual((await assertDone(run("src/a.hlsl -t wgsl -Imore"))).match(/\d\.25/g).sort(), ["1.25", "2.25", "3.25"]);
  await assertRefused(project(folder, { "src/lib/VALUE.h": "" })("src/a.hlsl -t wgsl -Imore"), 1, /both 'VALUE.h' and 'value.h'/);
});

test("an include cannot reach outside the input's tree unless that is allowed", async ({ folder }) => {
  const run = project(folder, { "secret/key.h": "#define KEY 31337 // hunter2", "secret/notes.txt": "#define KEY 1", "src/x": "" });
  symlinkSync("../secret/key.h", join(folder, "src/link.h"));
  const including = (name, flags = "") => {
    project(folder, { "src/a.hlsl": `#include "${name}"\n${pixelShader("KEY")}` });
    return run(`src/a.hlsl -t wgsl ${flags}`.trim());
  };
  for (const name of ["../secret/key.h", "..\\SECRET\\key.h", join(folder, "secret/key.h"), "link.h"]) {
    assert.doesNotMatch(await assertRefused(including(name), 1, /outside.*--allow-read/), /31337|hunter2/);
    assert.match(await assertDone(including(name, "--allow-read secret")), /31337/);
  }
  project(folder, { ".git/HEAD": "" });
  await assertDone(including("../secret/key.h"));
  await assertRefused(including("../secret/notes.txt"), 1, /outside/);
  project(folder, { "src/a.hlsl": `#include "../secret/key.h"\n${pixelShader("KEY")}` });
  await assertRefused(run("src/a.hlsl -t wgsl", { env: { ...process.env, HOME: folder } }), 1, /outside/);
});

test("a link in an input folder reaches no further than an include", async ({ folder }) => {
  const run = project(folder, { "secret/key.hlsl": pixelShader("31337"), "src/a.hlsl": pixelShader() });
  symlinkSync("a.hlsl", join(folder, "src/near.hlsl"));
  symlinkSync(".", join(folder, "src/circle.hlsl"));
  assert.equal((await assertDone(run("src -t wgsl"))).match(/^\/\/ file: /gm).length, 2);
  symlinkSync("../secret/key.hlsl", join(folder, "src/far.hlsl"));
  const { status, stdout, stderr } = await run("src -t wgsl");
  assert.equal(status, 2);
  assert.match(stderr, /cannot read 'src\/far.hlsl'.*--allow-read/);
  assert.doesNotMatch(stdout, /31337/);
  assert.match(await assertDone(run("src -t wgsl --allow-read secret")), /31337/);
  assert.match(await assertDone(run("src/far.hlsl -t wgsl")), /31337/);
});

test("an input is never overwritten", async ({ folder }) => {
  const run = project(folder, { "a.hlsl": `#include "b.h"\n${pixelShader()}`, "b.h": "// mine" });
  symlinkSync("a.hlsl", join(folder, "link"));
  const before = contents(folder);
  for (const output of ["-o a.hlsl", "-o ./", "-o link", "-o b.h", "--manifest b.h", "--header b.h", "-o /dev/null --depfile b.h"])
    await assertRefused(run(`a.hlsl -t hlsl ${output}`), 2, /it is an input/);
  assert.deepEqual(contents(folder), before);
});

test("a batch leaves only its outputs in a new folder, and spares inputs behind one", async ({ folder }) => {
  const run = project(folder, { "in/a.hlsl": pixelShader(), "in/deep/er/b.hlsl": pixelShader(), "in/c.hlsl": pixelShader("oops") });
  const before = contents(folder);
  await assertRefused(run("in -t hlsl -j2 -o new/../in/"), 2, /it is an input/);
  assert.deepEqual(contents(folder), before);
  await run("in -t wgsl -j2 -o out/");
  const written = ["a.manifest.json", "a.wgsl", "deep", "deep/er", "deep/er/b.manifest.json", "deep/er/b.wgsl"];
  assert.deepEqual(readdirSync(join(folder, "out"), { recursive: true }).sort(), written);
});

test("a failed run leaves earlier outputs as they were, and nothing else", async ({ folder }) => {
  const long = `${"// a long comment\n".repeat(20000)}${pixelShader()}`;
  const run = project(folder, { "bad.hlsl": pixelShader("oops"), "long.hlsl": long, "out.wgsl": "old", "blocked/x": "" });
  const before = contents(folder);
  const inShell = (script) => execute("bash", ["-o", "pipefail", "-c", script, settings.program], { cwd: folder });
  await assertRefused(run("bad.hlsl -t wgsl -o out.wgsl --depfile out.d"), 1, /oops/);
  await assertRefused(run("long.hlsl -t wgsl -o out.wgsl --manifest blocked"), 2, /it is a folder/);
  await assertRefused(inShell('ulimit -f 8; "$0" long.hlsl -t wgsl -o out.wgsl'), 2, /cannot write 'out.wgsl': File too large/);
  await assertRefused(inShell('"$0" long.hlsl -t wgsl >/dev/full'), 2, /No space left/);
  await assertRefused(inShell('"$0" lint long.hlsl >/dev/full'), 2, /No space left/);
  await assertRefused(inShell('"$0" long.hlsl -t wgsl | true'), 2, /Broken pipe/);
  assert.deepEqual(contents(folder), before);
});

test("a kill between two outputs leaves the earlier ones as they were", async ({ folder }) => {
  project(folder, { "a.hlsl": pixelShader(), "out.wgsl": "old" });
  // Nothing reads the pipe, so the program stops there, with the code already written beside its destination.
  await execute("mkfifo", ["pipe"], { cwd: folder });
  const child = spawn(settings.program, "a.hlsl -t wgsl -o out.wgsl --manifest pipe".split(" "), { cwd: folder });
  const ended = once(child, "exit");
  while (child.exitCode === null && !contents(folder)["out.wgsl.tmp0"]) await setTimeout(5);
  child.kill("SIGKILL");
  assert.deepEqual(await ended, [null, "SIGKILL"]);
  assert.equal(contents(folder)["out.wgsl"], "old");
  await assertDone(project(folder, {})("a.hlsl -t wgsl -o out.wgsl"));
  assert.match(contents(folder)["out.wgsl"], /@fragment/);
});

test("a depfile quotes its paths, and refuses one that would become a rule", async ({ folder }) => {
  const run = project(folder, { "a b.hlsl": `#include "c$#.h"\n${pixelShader()}`, "c$#.h": "", "x;y.hlsl": pixelShader() });
  await assertDone(run(["a b.hlsl", "-t", "wgsl", "-o", "o p.wgsl", "--depfile", "d"]));
  assert.equal(contents(folder).d, "o\\ p.wgsl: \\\n  a\\ b.hlsl \\\n  c$$\\#.h\na\\ b.hlsl:\nc$$\\#.h:\n");
  await assertRefused(run("x;y.hlsl -t wgsl -o o.wgsl --depfile d"), 2, /cannot name 'x;y.hlsl'/);
});
