// SwiftShader has no f16, so only naga sees this output.
import assert from "node:assert/strict";
import { join } from "node:path";
import { TOOLS, convert, succeed, temporaryFile, test } from "../harness/index.mjs";

const SOURCE = `Texture2D<half4> albedo;
SamplerState wrap;
half4 main(half2 uv : TEXCOORD0) : SV_Target {
    half3 color = albedo.Sample(wrap, uv).rgb * 0.5h;
    color += ddx(color) + log10(color);
    return half4(color, isnan(color.x));
}`;

test("a half stays one only with --f16", async () => {
  const path = temporaryFile("half.hlsl", SOURCE);
  assert.doesNotMatch((await convert(path, "wgsl")).code, /f16|vec3h/);
  const { code, manifest, folder } = await convert(path, "wgsl", { flags: ["--f16"] });
  assert.match(code, /^enable f16;[^]*vec3h/);
  assert.deepEqual(manifest.features, ["shader-f16"]);
  await succeed(join(TOOLS, "bin/naga"), [join(folder, "half.wgsl")]);
});
