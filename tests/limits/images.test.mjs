// A texture's `source` cannot put a file from outside the input's tree into a page or a picture.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { assertRefused, contents, project } from "../driver/support.mjs";
import { execute, settings, test } from "../harness/index.mjs";
import { pixelOf, render, writePng } from "../runtime/support.mjs";

const PRIVATE = [12, 34, 56];
const showing = (source) => `#include "ReShade.fxh"
texture Picture < source = "${source}"; > { Width = 1; Height = 1; };
sampler Shown { Texture = Picture; };
float4 Draw(float4 p : SV_Position) : SV_Target { return tex2D(Shown, 0.5); }
technique T { pass { VertexShader = PostProcessVS; PixelShader = Draw; } }`;

/** Gives the ways to name a picture that lies outside `pack/`. */
function routesOut(folder) {
  for (const name of ["pack", "private", "Textures"]) mkdirSync(join(folder, name));
  writePng(join(folder, "private/me.png"), 1, 1, () => PRIVATE);
  symlinkSync("../private/me.png", join(folder, "pack/link.png"));
  symlinkSync("../private", join(folder, "pack/linked"));
  symlinkSync("../private/me.png", join(folder, "Textures/beside.png"));
  return ["../private/me.png", "..\\\\PRIVATE\\\\Me.png", join(folder, "private/me.png"), "link.png", "linked/me.png", "beside.png"];
}

test("a page embeds a picture from outside only if that is allowed", async ({ folder }) => {
  for (const source of routesOut(folder)) {
    const run = project(folder, { "pack/a.fx": showing(source) });
    const digits = readFileSync(join(folder, "private/me.png"), "base64").replace(/=+$/, "");
    const { stdout, stderr } = await run("pack/a.fx -t html");
    assert.match(stderr, /outside.*--allow-read '.*\/private\/'/, source);
    assert.ok(!stdout.includes(digits), source);
    assert.ok((await run("pack/a.fx -t html --allow-read private")).stdout.includes(digits), source);
  }
});

const drawingTest = (name, body) => settings.convertOnly || test(name, body, { lane: "render" });

drawingTest("render draws a picture from outside only if that is allowed", async ({ folder }) => {
  const draw = (...flags) => render(folder, join(folder, "pack/a.fx"), "--size", "2x2", ...flags);
  for (const source of routesOut(folder)) {
    project(folder, { "pack/a.fx": showing(source) });
    const refused = await draw();
    assert.match(refused.stderr, /outside.*--allow-read/, source);
    assert.notDeepEqual(pixelOf(refused, 0, 0), PRIVATE, source);
  }
  assert.deepEqual(pixelOf(await draw("--allow-read", join(folder, "private")), 0, 0), PRIVATE);
});

drawingTest("render overwrites no texture, and leaves no partial picture", async ({ folder }) => {
  const run = project(folder, { "a.fx": showing("own.png"), "noise.glsl": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / 256.0); }", "out.png": "old" });
  writePng(join(folder, "own.png"), 1, 1, () => PRIVATE);
  const before = contents(folder);
  await assertRefused(run("render a.fx --size 2x2 -o own.png"), 2, /it is an input/);
  const script = 'ulimit -f 64; exec "$0" render noise.glsl --size 256x256 -o out.png';
  const env = { ...process.env, MESA_SHADER_CACHE_DISABLE: "true" };
  await assertRefused(execute("sh", ["-c", script, settings.program], { cwd: folder, env }), 2, /cannot write 'out.png': File too large/);
  assert.deepEqual(contents(folder), before);
});
