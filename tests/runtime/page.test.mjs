// The page of -t html.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFile, test } from "../harness/index.mjs";
import { assertColor, choose, frameOf, pageTest, redrawn, shown, writePage } from "./browser.mjs";
import { writePng } from "./support.mjs";

const GAIN = `#include "ReShade.fxh"
uniform float Gain < ui_type = "slider"; ui_min = 0.0; ui_max = 2.0; > = 1.0;
uniform int Order < ui_type = "combo"; ui_items = "RGB\\0BGR\\0"; > = 0;
texture LiftTex < source = "lift.png"; > { Width = 1; Height = 1; };
sampler Lift { Texture = LiftTex; };
float3 Apply(float4 p : SV_Position, float2 uv : TEXCOORD) : SV_Target {
    float3 color = tex2D(ReShade::BackBuffer, uv).rgb * Gain + tex2D(Lift, uv).rgb;
    return Order == 1 ? color.bgr : color;
}
technique Amplify { pass { VertexShader = PostProcessVS; PixelShader = Apply; } }`;

function gainEffect(folder) {
  writePng(join(folder, "lift.png"), 1, 1, () => [0, 10, 0]);
  writeFileSync(join(folder, "gain.fx"), GAIN);
  return join(folder, "gain.fx");
}

pageTest(
  "controls, a chosen picture, the split and a preset act as the formula says",
  gainEffect,
  async (page, folder) => {
    await choose(
      page,
      "#open",
      writePng(join(folder, "in.png"), 64, 36, (x, y) => (y < 18 ? [100, 60, 20] : [0, 0, 80])),
    );
    assertColor(await shown(page, 0.5, 0.25), [100, 70, 20]);
    await redrawn(page, () => page.fill("input[type=range][name=Gain]", "1.5"));
    assertColor(await shown(page, 0.5, 0.25), [150, 100, 30]);
    await redrawn(page, () => page.click("#compare"));
    assertColor(await shown(page, 0.2, 0.75), [0, 0, 80]);
    assertColor(await shown(page, 0.8, 0.75), [0, 10, 120]);

    const preset =
      "\ufeffTechniques=Other@other.fx,Amplify@gain.fx\r\n\r\n[other.fx]\r\nGain=9\r\n[Gain.fx]\r\nGain=0.500000\r\nOrder=1\r\n";
    await choose(page, "#preset", temporaryFile("preset.ini", Buffer.from(preset, "utf16le")));
    assertColor(await shown(page, 0.8, 0.25), [10, 40, 50]);
    assert.equal(await page.locator("select[name=Order] option:checked").textContent(), "BGR");

    await choose(page, "#preset", temporaryFile("empty.ini", "[gain.fx]\nGain=\nOrder=1\n"));
    assertColor(await shown(page, 0.8, 0.25), [20, 70, 100]);
    assert.equal(await page.getByText("so they have their defaults: Gain.").count(), 1);
  },
);

pageTest(
  "a feedback buffer accumulates, and Restart empties it",
  () => "tests/runtime/feedback.json",
  async (page) => {
    await page.click("#pause");
    await page.waitForFunction(() => Number(/frame (\d+)/.exec(document.getElementById("clock").textContent)[1]) > 4);
    await page.click("#pause");
    // The frame that is under way may still arrive.
    await page.evaluate(async () => {
      for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame);
    });
    const [color, frames] = [await shown(page), await frameOf(page)];
    assertColor(color, [Math.min(frames, 255)]);
    await redrawn(page, () => page.click("#restart"));
    assertColor(await shown(page), [1]);
  },
);

const MARKUP = "</script><img src=x onerror=alert(1)><!-- @SHADER@ &amp;";
const labelled = () =>
  temporaryFile(
    "label.fx",
    `#include "ReShade.fxh"
uniform float A < ui_label = "${MARKUP}"; ui_text = "${MARKUP}"; ui_category = "${MARKUP}"; > = 1.0;
// ${MARKUP}
float4 Draw(float4 p : SV_Position) : SV_Target { return A; }
technique T < ui_label = "${MARKUP}"; > { pass { VertexShader = PostProcessVS; PixelShader = Draw; } }`,
  );

pageTest("labels and comments stay text", labelled, async (page) => {
  assert.equal(await page.getByText(MARKUP, { exact: true }).count(), 4);
  await page.click("#code-tab");
  assert.ok((await page.textContent("#code")).includes(`// ${MARKUP}`));
  assert.equal(await page.locator("img").count(), 0);
});

pageTest(
  "without WebGPU the page says so",
  () => "corpus/bloom.fx",
  async (page) => assert.match(await page.textContent("#problem"), /needs WebGPU/),
  { before: () => delete Navigator.prototype.gpu },
);

test("only images are embedded", async ({ folder }) => {
  writeFileSync(join(folder, "lift.png"), "not a picture, and private");
  writeFileSync(join(folder, "gain.fx"), GAIN);
  const page = readFileSync(await writePage(folder, join(folder, "gain.fx")), "utf8");
  assert.match(page, /"images":\{\}/);
});
