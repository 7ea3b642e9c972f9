// The web runtime on Dawn, and its agreement with the OpenGL runner.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { assertClose, convert, settings, temporaryFile, test } from "../harness/index.mjs";
import { pixelOf, playLikeRender, render, screenOf, shareDifferent, withEffect } from "./support.mjs";

const SHADERS = ["corpus/bloom.fx", "corpus/auto_levels.fx", "tests/runtime/state.fx", "tests/runtime/channels.json"];
const drawingTest = (name, body) => settings.convertOnly || test(name, body, { lane: "runtime" });

test("manifests follow the schema", async () => {
  const ajv = new Ajv({ strictTypes: false, allowUnionTypes: true });
  const check = ajv.compile(JSON.parse(readFileSync("docs/manifest.schema.json", "utf8")));
  for (const path of SHADERS)
    for (const target of ["wgsl", "glsl", "hlsl"])
      assert.ok(check((await convert(path, target)).manifest), `${path} as ${target}: ${ajv.errorsText(check.errors)}`);
});

for (const path of SHADERS) {
  drawingTest(`${path} looks the same in both runtimes`, async ({ folder }) => {
    const played = await playLikeRender(path, [64, 32], 3);
    const rendered = await render(folder, path, "--size", "64x32", "--time", "1", "--frames", "3");
    assert.ok(new Set(played.data).size > 30, "the picture is flat");
    assert.ok(shareDifferent(played, rendered) <= 0.02, `${shareDifferent(played, rendered)} of the pixels differ`);
  });
}

const INPUTS = `#include "ReShade.fxh"
uniform bool Held < source = "key"; keycode = 65; >;
uniform bool Pressed < source = "key"; keycode = 65; mode = "press"; >;
uniform bool Toggled < source = "key"; keycode = 65; mode = "toggle"; >;
uniform bool Right < source = "mousebutton"; keycode = 1; >;
uniform float2 Point < source = "mousepoint"; >;
uniform float2 Moved < source = "mousedelta"; >;
uniform float2 Swing < source = "pingpong"; min = 0; max = 1; step = 24; >;
uniform float Elapsed < source = "frametime"; >;
texture Seen { Width = 3; Format = RGBA32F; };
float4 Show(float4 p : SV_Position) : SV_Target {
    if (p.x < 1) return float4(Held, Pressed, Toggled, Right);
    return p.x < 2 ? float4(Point, Moved) : float4(Swing, Elapsed, ReShade::GetLinearizedDepth(0.5));
}
technique T { pass { VertexShader = PostProcessVS; PixelShader = Show; RenderTarget = Seen; } }`;

drawingTest("keys, the mouse, ping-pong and depth reach an effect", () =>
  withEffect(temporaryFile("inputs.fx", INPUTS), [8, 8], async (effect) => {
    const next = async () => {
      effect.render();
      return (await effect.read("Seen")).data;
    };
    effect.input.keys.press(65);
    effect.input.move(3, 5);
    assertClose(await next(), [1, 1, 1, 0, 3, 5, 3, 5, 0.4, 1, 1000 / 60, 1]);
    effect.input.click(1);
    effect.input.move(4, 3);
    effect.setDepth({ width: 1, height: 1, data: new Float32Array([0.5, 0, 0, 0]) });
    assertClose(await next(), [1, 0, 1, 1, 4, 3, 1, -2, 0.8, 1, 1000 / 60, 0.5 / 500.5]);
    effect.input.keys.release(65);
    assertClose(await next(), [0, 0, 1, 1, 4, 3, 0, 0, 1, -1]);
  }),
);

drawingTest("a Shadertoy sees the keyboard and a drag", () =>
  withEffect("tests/runtime/channels.json", [64, 32], async (effect) => {
    const red = async () => {
      effect.restart();
      effect.render();
      return pixelOf(await screenOf(effect), 8, 31)[0];
    };
    const resting = await red();
    effect.input.move(10, 0);
    effect.input.click(0);
    effect.input.move(40, 0);
    assertClose([await red()], [resting + 40], "red", 1);
    effect.input.keys.press(65);
    assert.equal(await red(), 255);
  }),
);

drawingTest("a cube pass is seen from inside, and a sound pass gives samples", () =>
  withEffect("tests/runtime/cube.json", [16, 16], async (effect) => {
    effect.render();
    const screen = await screenOf(effect);
    for (const [x, y] of [
      [0, 3],
      [4, 4],
      [8, 11],
      [12, 12],
      [2, 0],
      [9, 8],
    ]) {
      const [across, up] = [x + 0.5, 15.5 - y].map((it) => (it / 16) * 6.28);
      const ray = [Math.cos(across), Math.cos(up) * 2, Math.sin(across)];
      assertClose(
        pixelOf(screen, x, y),
        ray.map((it) => Math.round(127.5 + (127.5 * it) / Math.hypot(...ray))),
        `pixel ${x},${y}`,
        1,
      );
    }
    const [left, right] = await effect.renderSound(44100);
    assertClose([left[22050], right[22050]], [1.5, 0.06615]);
  }),
);

const STRUCT_DEFAULT = `#include "ReShade.fxh"
struct Paint { float2 tint; float shades[2]; };
uniform Paint paints[2] = { { float2(0, 0), { 0, 0 } }, { float2(0.2, 0.4), { 0, 0.8 } } };
float3 Draw(float4 p : SV_Position) : SV_Target { return float3(paints[1].tint, paints[1].shades[1]); }
technique T { pass { VertexShader = PostProcessVS; PixelShader = Draw; } }`;

drawingTest("a struct's default reaches its members in both runtimes", async ({ folder }) => {
  const path = temporaryFile("paints.fx", STRUCT_DEFAULT);
  for (const picture of [await playLikeRender(path, [4, 2], 1), await render(folder, path, "--size", "4x2")])
    assertClose(pixelOf(picture, 0, 0), [51, 102, 204], "the pixel", 1);
});
