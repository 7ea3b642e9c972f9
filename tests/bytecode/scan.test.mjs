import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { assertIncludes, shxlate, temporaryFile, test } from "../harness/index.mjs";
import { TEXTS, plant, samples } from "./planted.mjs";
import { WINE, compile, words } from "./support.mjs";

async function scan(...args) {
  const { status, stdout, stderr } = await shxlate(["scan", "--format", "json", ...args]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

test("every kind is found at its offset, and dumped as it was", async ({ folder }) => {
  const shaders = await samples();
  const expected = plant(join(folder, "game.dat"), shaders, 3 * shaders.length, 4 << 20);
  const finds = await scan(join(folder, "game.dat"), "--dump", join(folder, "out"));
  assertIncludes(finds, expected, "the list");
  finds.forEach(({ dump }, i) => assert.deepEqual(readFileSync(dump), shaders[i % shaders.length].bytes));
}, WINE);

test("a shader is found wherever a window ends in it", async ({ folder }) => {
  const { bytes } = await compile("dxbc/stages.hlsl", "ps_5_0");
  const shifts = Array.from({ length: 36 }, (_, i) => (256 << 10) - 4 * i + 2);
  for (const shift of shifts) writeFileSync(join(folder, `${shift}.a`), Buffer.concat([Buffer.alloc(shift), bytes]));
  for (const shift of shifts) writeFileSync(join(folder, `${shift}.b`), Buffer.concat([Buffer.alloc(shift - 70), Buffer.from(TEXTS.glsl)]));
  assert.equal((await scan(folder)).length, 2 * shifts.length);
}, WINE);

const lines = (text) => text.split(/(?<=\n)/).map((line) => JSON.stringify(line));
const HOSTS = {
  "page.html": `<p>It's a page</p><script id="fs" type="x-shader/x-fragment">${TEXTS.glsl}</script><script>draw("a");</script>`,
  "module.js": `const a = \`\${1}\`; export const code = \`${TEXTS.glsl}\`;\nfunction main() { return vec4.create(); }`,
  "minified.js": `var r=/["']/;f(${JSON.stringify(TEXTS.glsl)},"uv");`,
  "lines.js": `const code = [\n${TEXTS.glsl.trim().split("\n").map((line) => `  ${JSON.stringify(line)}`).join(",\n")}\n].join("\\n");`,
  "joined.c": `static const char *code =\n    ${lines(TEXTS.glsl).join("\n    ")};\nint main(void) { return 0; }`,
  "raw.cpp": `auto code = R"glsl(${TEXTS.glsl})glsl";`,
  "script.py": `CODE = """${TEXTS.glsl}"""`,
  "data.json": JSON.stringify({ name: "red", code: TEXTS.glsl }),
  "stray.bin": `\0k7%${TEXTS.glsl}'q\0`,
};

for (const [name, text] of Object.entries(HOSTS))
  test(`shader text is taken out of ${name}`, async ({ folder }) => {
    const finds = await scan(temporaryFile(name, text), "--dump", folder);
    assert.deepEqual(finds.map(({ dump }) => readFileSync(dump, "utf8").trim()), [TEXTS.glsl.trim()]);
  });

test("what only looks like a shader is no find", async () => {
  const texts = [
    "#include <glm/glm.hpp>\nvoid main() { glm::vec4 color; }",
    "float4 pick(int a) { return a ? b : POSITION; }",
    "A shader starts at void main() and writes gl_FragColor; see also : SV_Target and @vertex.",
    "!!ARBfp1.0\n%s\nEND",
    TEXTS.glsl.slice(0, -4),
  ];
  assert.deepEqual(await scan(...texts.map((text) => temporaryFile("a.txt", text))), []);
});

function pak(entries) {
  const padding = (i) => Buffer.alloc(i * 3);
  let offset = 0;
  const table = entries.map(([name, bytes], i) => {
    const record = Buffer.concat([Buffer.from("FILELINK_____END"), padding(i), words(offset, bytes.length), Buffer.from(`${name}\0`)]);
    offset += bytes.length;
    return record;
  });
  return Buffer.concat([words(8 + Buffer.concat(table).length, entries.length), ...table, ...entries.map(([, bytes]) => bytes)]);
}

test("a .pak gives names, which stay inside the folder and apart", async ({ folder }) => {
  const { bytes } = await compile("dxbc/stages.hlsl", "ps_5_0");
  // Sizes of 0x1000 make the offsets and sizes start with a zero byte.
  const entry = (lead) => Buffer.concat([Buffer.alloc(lead, 1), bytes], 0x1000);
  const names = ["water.ps", "../../escape", "/tmp/absolute", "water.ps"];
  const entries = [["empty", Buffer.alloc(0)], ...names.map((name, i) => [name, entry(5 * i)])];
  const path = temporaryFile("shaders.pak", pak(entries));
  const finds = [...(await scan(path, "--dump", folder)), ...(await scan(path, "--dump", folder))];
  assert.deepEqual(finds.map(({ name }) => name), [...names, ...names]);
  assert.equal(readdirSync(folder).length, 8);
  for (const { dump } of finds) assert.equal(dirname(dump), folder);
}, WINE);

test("a folder is walked without following links, and the list is plain text", async ({ folder }) => {
  mkdirSync(join(folder, "inner"));
  writeFileSync(join(folder, "inner", "a\x1b.dat"), `\0\0${TEXTS.hlsl}`);
  symlinkSync(folder, join(folder, "loop"));
  const { stdout, stderr } = await shxlate(["scan", folder, "--dump", join(folder, "out")]);
  assert.match(stdout, /^\S+inner\/a\?.dat +0x00000002 +hlsl +fragment +- +85 +shade\n$/);
  assert.equal(stderr, "1 shader in 1 file\n");
});

test("a compressed archive must be unpacked, and a missing file is an error", async () => {
  assert.match((await shxlate(["scan", temporaryFile("a.gz", gzipSync(TEXTS.glsl))])).stderr, /gzip.*must be unpacked first/);
  assert.equal((await shxlate(["scan", "missing.pak"])).status, 2);
});
