import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shxlate } from "../harness/index.mjs";
import { runUnderWine } from "../harness/wine.mjs";
import { PACKAGES, packageTest } from "./packages.mjs";

packageTest("under Wine, non-ASCII paths, UTF-16 and backslashes give the same files", async ({ folder }) => {
  const shaders = join(folder, "тени 影");
  mkdirSync(join(shaders, "Ünder"), { recursive: true });
  writeFileSync(join(shaders, "Ünder/色.hlsli"), Buffer.from("\ufeff// 明るさ\r\nstatic const float k = 2;", "utf16le").swap16());
  writeFileSync(join(shaders, "é.hlsl"), '#include "Ünder\\色.hlsli"\nfloat4 main() : SV_Target { return k; }');
  writeFileSync(join(shaders, "bloom.fx"), readFileSync("corpus/bloom.fx"));
  const windows = (...words) => runUnderWine(join(PACKAGES, "shxlate.exe"), words, folder);

  assert.equal((await shxlate(["тени 影", "-t", "wgsl", "-o", "native/"], { cwd: folder })).status, 0);
  for (const run of ["first", "replacing"]) {
    const { status, stderr } = await windows("тени 影", "-t", "wgsl", "-j2", "-o", "выход\\");
    assert.equal(status, 0, `${run}: ${stderr}`);
  }
  const contents = (name) => readdirSync(join(folder, name)).map((file) => [file, readFileSync(join(folder, name, file), "utf8")]);
  assert.deepEqual(contents("выход"), contents("native"));
  assert.match((await windows("тени 影\\é.hlsl", "-t", "hlsl", "-o", "ТЕНИ 影/É.hlsl")).stderr, /it is an input/);

  writeFileSync(join(folder, "secret.h"), "");
  writeFileSync(join(shaders, "leak.hlsl"), '#include "..\\secret.h"\n');
  assert.match((await windows("тени 影/leak.hlsl", "-t", "wgsl")).stderr, /outside the input's folder/);
});
