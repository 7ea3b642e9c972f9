// Unity shaders in the page, and the output of -t shaderlab read back.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { standInPixels } from "../../runtime/web/media.js";
import { Effect } from "../../runtime/web/effect.js";
import { convert, settings, shxlate, test, withDevice } from "../harness/index.mjs";
import { playLikeRender, screenOf, shareDifferent } from "./support.mjs";
import { pageTest, redrawn, shown } from "./browser.mjs";

async function port(folder, path, target, ...flags) {
  const { status, stderr } = await shxlate([path, "-t", target, "-o", `${folder}/`, ...flags]);
  assert.equal(status, 0, stderr);
  return join(folder, `${parse(path).name}.${target === "reshade" ? "fx" : "shader"}`);
}

pageTest(
  "a Unity material is on a lit mesh",
  () => "tests/runtime/lambert.shader",
  async (page) => {
    const [lit, shaded, beside] = [
      await shown(page, 0.45, 0.3),
      await shown(page, 0.56, 0.72),
      await shown(page, 0.05, 0.5),
    ];
    assert.ok(lit[0] > 150 && lit[0] > shaded[0] + 60 && lit[2] === 0, `${lit} against ${shaded}`);
    assert.ok(beside[2] > beside[0], `the backdrop is ${beside}`);
    await redrawn(page, () => page.selectOption("select[name=_Cull]", "Front"));
    assert.ok((await shown(page, 0.45, 0.3))[0] < lit[0] - 60, "the far side faces away from the light");
  },
);

/** Does with the web runtime what the port's script does in Unity, going by the script's own tables. */
async function playAsScript(shader, scriptPath, size) {
  const script = readFileSync(scriptPath, "utf8");
  const { manifest, files } = await convert(shader, "wgsl");
  const formats = { R16G16B16A16_SFloat: "rgba16float" };
  const surfaces = [...script.matchAll(/new Surface\("(\w+)", (\d+), (\d+), GraphicsFormat\.(\w+), (\d+)\),/g)];
  manifest.textures = surfaces.map(([, name, width, height, format, levels]) => {
    return {
      name,
      size: Number(width) ? [Number(width), Number(height)] : size,
      format: formats[format],
      mip_levels: Number(levels),
    };
  });
  const { passes } = manifest.techniques[0];
  const steps = [...script.matchAll(/new Step\("\w*", (\d+), "(\w+)"\)(?: \{ vertices = (\d+))?/g)];
  manifest.textures.push({ name: "_MainTex", role: "color" });
  manifest.techniques[0].passes = steps.map(([, pass, texture, vertices]) => {
    const drawn = { targets: [{ texture }], tags: {}, depth: undefined, generate_mipmaps: true };
    return { ...passes[pass], ...drawn, vertex_count: vertices && Number(vertices) };
  });
  return withDevice(manifest, async (device) => {
    const effect = await Effect.create(device, manifest, files, { size });
    effect.setInput(standInPixels(size));
    effect.render();
    return screenOf(effect);
  });
}

test(
  "an effect's passes draw the same as a Unity shader",
  async ({ folder }) => {
    const shader = await port(folder, "corpus/bloom.fx", "shaderlab", "--size", "64x32");
    assert.match(readFileSync(shader, "utf8"), /Threshold \("Threshold", Range\(0, 1\)\) = 0.6/);
    if (settings.convertOnly) return;
    const played = await playAsScript(shader, join(folder, "BloomRunner.cs"), [64, 32]);
    assert.equal(shareDifferent(played, await playLikeRender("corpus/bloom.fx", [64, 32], 1)), 0);
  },
  { lane: "runtime" },
);

test("a Shadertoy's buffers become passes that the script draws", async ({ folder }) => {
  const { manifest } = await convert(await port(folder, "tests/runtime/channels.json", "shaderlab"), "wgsl");
  const passes = manifest.techniques[0].passes.map(({ name, tags }) => [name, tags?.LightMode]);
  assert.deepEqual(passes, [
    ["BufferA", "ShadertoyBuffer"],
    ["Image", undefined],
  ]);
  const script = readFileSync(join(folder, "ChannelsRunner.cs"), "utf8");
  assert.match(
    script,
    /new Surface\("_BufferA", 0, 0, GraphicsFormat.R32G32B32A32_SFloat, 0\)[^]*new Step\("", 0, "_BufferA"\)/,
  );
});

test("a Shadertoy draws the same as a Unity shader", async ({ folder }) => {
  const ported = await port(folder, "tests/runtime/structs.glsl", "shaderlab");
  const { status, stdout, stderr } = await shxlate(["diff", "tests/runtime/structs.glsl", ported, "--size", "32x32", "--time", "1"]);
  assert.equal(status, 0, stdout + stderr);
});
