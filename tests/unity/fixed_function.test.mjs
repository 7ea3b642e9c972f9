// Passes with no code.
import { AMBIENT, CLIP_DEPTH, LIGHT, NORMAL, SUN, VERTEX_COLOR } from "./scene.mjs";
import { add, dot, drawingTest, minus, mix, shader, times } from "./scene.mjs";

const pass = (body) => shader(`Pass { ${body} }`, '_Color ("", Color) = (1, 0.5, 0.25, 0.5)');
const COLOR = [1, 0.5, 0.25, 0.5];

drawingTest(
  "a lit fixed-function pass",
  pass(`Material { Diffuse [_Color] Ambient (1, 1, 0, 1) Emission (0, 0, 0.1) } Lighting On
        SetTexture [_MainTex] { Combine texture * primary DOUBLE, texture * primary }`),
  { targets: ["wgsl", "glsl", "hlsl"] },
  ({ texel }) => {
    const primary = add(times(SUN, COLOR, dot(NORMAL, LIGHT) / 2), times(AMBIENT, [1, 1, 0]), [0, 0, 0.1]);
    return [...times(primary, texel, 2), texel[3] * 0.5];
  },
);

drawingTest(
  "a separate highlight is added after the texture",
  pass(`Material { Specular [_Color] Shininess 0 } Lighting On SeparateSpecular On SetTexture [_MainTex] {}`),
  {},
  () => [...times(SUN, COLOR, 0.5), 0],
);

for (const [combiner, expected] of [
  ["constant lerp(texture) previous", (texel) => mix(VERTEX_COLOR, COLOR, texel[3])],
  ["one - texture * constant alpha", (texel) => times(minus([1, 1, 1, 1], texel), 0.5)],
  ["texture * constant +- primary Quad", (texel) => times(add(times(texel, COLOR), VERTEX_COLOR, -0.5), 4)],
  ["texture - primary, constant", (texel) => [...minus(texel, VERTEX_COLOR).slice(0, 3), 0.5]],
]) {
  const source = pass(`SetTexture [_MainTex] { ConstantColor [_Color] combine ${combiner} }`);
  drawingTest(`combine ${combiner}`, source, {}, ({ texel }) => expected(texel));
}

drawingTest(
  "an alpha test and a pass's own fog",
  pass(`AlphaTest GEqual 0.5 Fog { Mode Linear Range 0, 2 Color (0, 0, 1) } SetTexture [_MainTex] { combine texture }`),
  {},
  ({ texel }) => (texel[3] < 0.5 ? [0, 0, 0, 0] : mix([0, 0, 1, texel[3]], texel, 1 - CLIP_DEPTH / 2)),
);
