import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { contents, pixelShader, project } from "../driver/support.mjs";
import { convert, execute, succeed } from "../harness/index.mjs";
import { scratch } from "../harness/settings.mjs";
import { PACKAGES, example, packageTest } from "./packages.mjs";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  ...["vulkan", "webgpu-adapter", "angle"].map((part) => `--use-${part}=swiftshader`),
];

let installing;
/** The Vite example, with the packed package installed. */
function installed() {
  const options = { cwd: join(scratch(), "vite") };
  const archive = join(PACKAGES, readdirSync(PACKAGES).findLast((name) => name.endsWith(".tgz")));
  installing ??= succeed("npm", ["install", "--no-audit", "--no-fund", "--ignore-scripts", archive], example("vite", options.cwd));
  return installing.then(() => options);
}

async function inBrowser(root, path, use) {
  const server = createServer((request, response) => {
    const file = join(root, new URL(request.url, "http://localhost").pathname);
    response.setHeader("content-type", TYPES[extname(file)]).end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const browser = await chromium.launch({ executablePath: "/usr/bin/chromium", args: WEBGPU });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await page.goto(`http://127.0.0.1:${server.address().port}${path}`);
    await use(page);
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
    server.close();
  }
}

packageTest("the npm package gives the program's output, and its errors as values", async ({ folder }) => {
  const { cwd } = await installed();
  const { load } = await import(join(cwd, "node_modules/shxlate/index.js"));
  const { diskReader } = await import(join(cwd, "node_modules/shxlate/disk.js"));
  const converter = await load();
  const source = Buffer.from(`\ufeff${readFileSync("corpus/bloom.fx")}`, "utf16le");
  for (const target of ["wgsl", "msl", "glsl"]) {
    const [ours, native] = [converter.convert({ path: "bloom.fx", source }, { target }), await convert("corpus/bloom.fx", target)];
    assert.deepEqual([ours.files, ours.manifest], [native.files, native.manifest]);
  }

  project(folder, { "in/Value.h": "#define VALUE (0.25 * SCALE)", "secret.h": "" });
  const options = { read: diskReader([join(folder, "in")]), defines: { SCALE: 3 } };
  const including = (name) => converter.convert({ path: join(folder, "in/a.hlsl"), source: `#include "${name}"\n${pixelShader("VALUE")}` }, options);
  assert.deepEqual(including("value.H").dependencies, [join(folder, "in/Value.h")]);
  assert.match(including("value.H").files["a.wgsl"], /0\.25 \* 3/);
  for (let i = 0; i < 2000; i++) assert.match(including("../secret.h").diagnostics[0].message, /outside the shader's folder/);
  const { ok, diagnostics } = converter.convert(pixelShader("oops"));
  assert.deepEqual([ok, diagnostics[0].line, diagnostics[0].column], [false, 1, 36]);
});

packageTest("each kind of option reaches the library", async ({ folder }) => {
  const { load } = await import(join((await installed()).cwd, "node_modules/shxlate/index.js"));
  const prelude = { path: "host.h", source: "static const float gain = GAIN; // é" };
  const source = `#include <tint.h>
Texture2D a : register(t1); Texture2D b; SamplerState s : register(s0);
float unused() { return 1; }
float4 shade() : SV_Target { return a.Sample(s, gain) + b.Sample(s, TINT); }`;
  const run = project(folder, { "a.hlsl": source, "host.h": prelude.source, "common/tint.h": "#define TINT 0.75" });
  await run("a.hlsl -t msl -e shade --prelude host.h -I common -DGAIN=0.5 --shift t=4 --bind b=0:9 --keep-unused -o out/");
  const options = {
    target: "msl",
    entryPoint: "shade",
    prelude,
    includeFolders: ["common"],
    read: (path) => (path === "common/tint.h" ? "#define TINT 0.75" : undefined),
    defines: { GAIN: 0.5, TINT: null },
    bindingShifts: { t: 4 },
    bindings: { b: { binding: 9 } },
    keepUnused: true,
  };
  const converter = await load();
  const [ours, native] = [converter.convert({ path: "a.hlsl", source }, options), contents(folder)];
  assert.deepEqual([ours.files["a.metal"], ours.manifest], [native["out/a.metal"], JSON.parse(native["out/a.manifest.json"])]);
  assert.equal(converter.convert({ path: "a.hlsl", source }, { ...options, noManifest: true }).manifest, undefined);
});

packageTest("its types describe it", async () => {
  const options = await installed();
  writeFileSync(join(options.cwd, "typed.ts"), `import { load } from "shxlate";
import { Effect } from "shxlate/runtime";
import sea from "./sea.glsl";
const binding: number | undefined = (await load()).convert(sea.code).manifest?.resources[0].binding;
// @ts-expect-error
(await load()).convert("", { stage: binding });
// @ts-expect-error
Effect.create(sea.manifest);`);
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const checks = "--strict --noEmit --skipLibCheck --module nodenext --target es2022 --types shxlate/client".split(" ");
  await succeed("node", [compiler, ...checks, "typed.ts"], options);
});

packageTest("Vite builds a page that draws an imported effect, and reports an error in it", async () => {
  const options = await installed();
  await succeed("npm", ["run", "build"], options);
  await inBrowser(join(options.cwd, "dist"), "/index.html", async (page) => {
    const corner = async () => [...PNG.sync.read(await page.locator("canvas").screenshot()).data.subarray(0, 3)];
    for (let tries = 0; tries < 100 && (await corner())[0]; tries++) await page.waitForTimeout(100);
    assert.deepEqual(await corner(), [0, 0, 255]);
  });
  writeFileSync(join(options.cwd, "stripes.fx"), "\n#error broken");
  assert.match((await execute("npm", ["run", "build"], options)).stderr, /stripes.fx:2:2: error: #error broken/);
});

packageTest("the playground shows the code, the picture and errors", async () => {
  await inBrowser(join((await installed()).cwd, "node_modules/shxlate"), "/playground/index.html", async (page) => {
    await page.locator("#code", { hasText: "@fragment" }).waitFor();
    await page.frameLocator("#picture").locator("canvas:visible").first().waitFor();
    await page.selectOption("#target", "msl");
    await page.locator("#code", { hasText: "metal_stdlib" }).waitFor();
    await page.fill("#source", pixelShader("oops"));
    await page.locator("#messages", { hasText: "shader:1:36: error" }).waitFor();
  });
});
