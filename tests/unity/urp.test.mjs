// URP's library, against its lighting formulas.
import { AMBIENT, LIGHT, NORMAL, SUN, add, dot, drawingTest, minus, mix, shader, times, unit } from "./scene.mjs";

const LIBRARY = "Packages/com.unity.render-pipelines.universal/ShaderLibrary";
const program = (body) =>
  shader(`Pass { Tags { "LightMode" = "UniversalForward" } HLSLPROGRAM
#pragma vertex Vertex
#pragma fragment Fragment
#include "${LIBRARY}/Lighting.hlsl"
#include "${LIBRARY}/DeclareDepthTexture.hlsl"
#include "${LIBRARY}/DeclareOpaqueTexture.hlsl"
TEXTURE2D(_MainTex); SAMPLER(sampler_MainTex);
struct Varyings { float4 clip : SV_POSITION; float3 position : TEXCOORD0; half3 normal : TEXCOORD1; float3 uvFog : TEXCOORD2; };
Varyings Vertex(float4 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0) {
  VertexPositionInputs inputs = GetVertexPositionInputs(position.xyz);
  Varyings o = {inputs.positionCS, inputs.positionWS, GetVertexNormalInputs(normal).normalWS, uv, ComputeFogFactor(inputs.positionCS.z)};
  return o;
}
half4 Fragment(Varyings i) : SV_Target {
  half4 texel = SAMPLE_TEXTURE2D(_MainTex, sampler_MainTex, i.uvFog.xy);
  InputData data = (InputData)0;
  data.positionWS = i.position;
  data.normalWS = NormalizeNormalPerPixel(i.normal);
  data.viewDirectionWS = GetWorldSpaceNormalizeViewDir(i.position);
  data.shadowCoord = TransformWorldToShadowCoord(i.position);
  data.bakedGI = SampleSH(data.normalWS);
  ${body}
}
ENDHLSL }`);

const PBR = program("return UniversalFragmentPBR(data, texel.rgb, 0.5, 0, 0.5, 0.75, 0.01, texel.a);");
const SKY = [0.3, 0.5, 0.7];
const flat = (...values) => [{ size: [1, 1], values }];

function physical(texel, view, lights) {
  const albedo = texel.slice(0, 3);
  const [diffuse, specular, roughness] = [times(albedo, 0.48), mix([0.04, 0.04, 0.04], albedo, 0.5), 0.25];
  const direct = lights.map(([direction, color]) => {
    const halfway = unit(add(direction, view));
    const distribution = roughness ** 2 / (dot(NORMAL, halfway) ** 2 * (roughness ** 2 - 1) + 1) ** 2;
    const highlight = distribution / (Math.max(dot(direction, halfway) ** 2, 0.1) * (4 * roughness + 2));
    return times(add(diffuse, times(specular, highlight)), color, dot(NORMAL, direction));
  });
  const mirrored = times(mix(specular, [1, 1, 1], (1 - dot(NORMAL, view)) ** 4), SKY, 1 / (roughness ** 2 + 1));
  return [...add(times(add(times(diffuse, AMBIENT), mirrored), 0.75), ...direct, 0.01), texel[3]];
}

const PROBE = { set: { unity_SpecCube0_HDR: [1, 1, 0, 0] }, textures: { unity_SpecCube0: flat(...SKY, 1) } };
drawingTest("UniversalFragmentPBR", PBR, { ...PROBE, targets: ["wgsl", "glsl", "hlsl"] }, ({ texel, view }) =>
  physical(texel, view, [[LIGHT, SUN]]),
);

const LAMP = [1, 0, 0];
drawingTest(
  "a shadow map and a further light",
  PBR,
  {
    flags: ["-D_MAIN_LIGHT_SHADOWS", "-D_ADDITIONAL_LIGHTS"],
    targets: ["wgsl", "glsl"],
    // The map holds 0.5, and the mesh is at a depth of 0.5 + x / 4 from the light.
    textures: { ...PROBE.textures, _MainLightShadowmapTexture: flat(0.5, 0, 0, 0) },
    set: {
      ...PROBE.set,
      "_MainLightWorldToShadow[0]": [0, 0, 0, 0.5, 0, 0, 0, 0.5, 0.25, 0, 0, 0.5, 0, 0, 0, 1],
      _MainLightShadowParams: [0.75, 0, 0, 0],
      _AdditionalLightsCount: 4,
      unity_LightData: [0, 1, 1, 0],
      unity_LightIndices: 2,
      "_AdditionalLightsPosition[2]": [...LAMP, 1],
      "_AdditionalLightsColor[2]": [4, 2, 1],
      "_AdditionalLightsAttenuation[2]": [1 / 25, 0, 0, 1],
    },
  },
  ({ texel, view, position }) => {
    const toLamp = minus(LAMP, position);
    const squared = dot(toLamp, toLamp);
    return physical(texel, view, [
      [LIGHT, times(SUN, position[0] > 0 ? 0.25 : 1)],
      [unit(toLamp), times([4, 2, 1], (1 - (squared / 25) ** 2) ** 2 / squared)],
    ]);
  },
);

drawingTest(
  "UniversalFragmentBlinnPhong and fog",
  program(`half4 color = UniversalFragmentBlinnPhong(data, texel.rgb, 0.5, 0.3, 0, 1);
           return half4(MixFog(color.rgb, i.uvFog.z), 1);`),
  { flags: ["-D_SPECULAR_COLOR", "-DFOG_EXP2"], set: { unity_FogParams: [2, 0, 0, 0], unity_FogColor: [1, 0, 0] } },
  ({ texel, view }) => {
    const highlight = times(SUN, 0.5 * dot(NORMAL, unit(add(LIGHT, view))) ** 16);
    return [...mix([1, 0, 0], add(times(add(times(SUN, dot(NORMAL, LIGHT)), AMBIENT), texel), highlight), 0.5), 1];
  },
);

drawingTest(
  "the scene's depth and colour",
  program(`float2 uv = GetNormalizedScreenSpaceUV(i.clip);
           return half4(uv, LinearEyeDepth(SampleSceneDepth(uv), _ZBufferParams), SampleSceneColor(uv).g);`),
  {
    set: { _ScaledScreenParams: [4, 4], _ZBufferParams: [-4, 5, -0.8, 1] },
    textures: { _CameraDepthTexture: flat(0.5, 0, 0, 0), _CameraOpaqueTexture: flat(0, 0.7, 0, 0) },
    targets: ["wgsl", "glsl"],
  },
  ({ position }) => [position[0] / 4 + 0.5, position[1] / 2 + 0.5, 5 / 3, 0.7],
);

// The shadow is not cast, and so has faded wholly into the baked one.
const MASKED = program(`data.shadowMask = SAMPLE_SHADOWMASK(0.5);
  return GetMainLight(data.shadowCoord, data.positionWS, CalculateShadowMask(data)).shadowAttenuation;`);
const SECOND_CHANNEL = { _MainLightOcclusionProbes: [0, 1, 0, 0] };
for (const [keywords, inputs, shadow] of [
  ["LIGHTMAP_ON SHADOWS_SHADOWMASK", { set: SECOND_CHANNEL, textures: { unity_ShadowMask: flat(0, 0.25, 0, 0) } }, 0.25],
  ["LIGHTMAP_SHADOW_MIXING", { set: { ...SECOND_CHANNEL, unity_ProbesOcclusion: [1, 0.75, 1, 1] } }, 0.75],
  ["LIGHTMAP_ON", { set: SECOND_CHANNEL }, 1],
])
  drawingTest(`the baked shadow of ${keywords}`, MASKED, { flags: keywords.split(" ").map((it) => `-D${it}`), ...inputs }, () =>
    Array(4).fill(shadow),
  );

drawingTest("probes in gamma space", program("return half4(data.bakedGI, 1);"), { flags: ["-DUNITY_COLORSPACE_GAMMA"] }, () => [
  ...AMBIENT.map((value) => 1.055 * value ** (1 / 2.4) - 0.055),
  1,
]);

drawingTest(
  "occlusion dims the ambient light of Blinn-Phong and baked materials, and emission is added",
  program(`SurfaceData surface = (SurfaceData)0;
    surface.albedo = 1; surface.occlusion = 0.5; surface.emission = 0.125;
    return half4(UniversalFragmentBlinnPhong(data, surface).r, UniversalFragmentBakedLit(data, surface).r, UniversalFragmentUnlit(data, surface).r, 1);`),
  {},
  () => [SUN[0] * dot(NORMAL, LIGHT) + AMBIENT[0] / 2 + 0.125, AMBIENT[0] / 2 + 0.125, 1.125, 1],
);

drawingTest(
  "a direction into a tangent space that is scaled",
  program("return half4(TransformWorldToTangent(float3(2, 4, 8), float3x3(2, 0, 0, 0, -4, 0, 0, 0, 1), false), 1);"),
  {},
  () => [1, -1, 8, 1],
);
