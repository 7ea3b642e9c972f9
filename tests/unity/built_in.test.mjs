// Programs and surface shaders of the built-in pipeline, against its lighting formulas.
import assert from "node:assert/strict";
import { convert, temporaryFile, test } from "../harness/index.mjs";
import { AMBIENT, CLIP_DEPTH, LIGHT, NORMAL, SUN, VERTEX_COLOR } from "./scene.mjs";
import { add, dot, drawingTest, minus, mix, shader, times, unit } from "./scene.mjs";

const ALL = ["wgsl", "glsl", "hlsl"];
const rgb = (color) => color.slice(0, 3);
const lambert = (albedo, normal = NORMAL) => times(albedo, SUN, Math.max(dot(normal, LIGHT), 0));

const UNLIT = shader(
  `Pass { CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile_fog
#pragma multi_compile_instancing
#include "UnityCG.cginc"
sampler2D _MainTex; float4 _MainTex_ST;
UNITY_INSTANCING_BUFFER_START(Props) UNITY_DEFINE_INSTANCED_PROP(fixed4, _Color) UNITY_INSTANCING_BUFFER_END(Props)
struct v2f { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; UNITY_FOG_COORDS(1) UNITY_VERTEX_INPUT_INSTANCE_ID };
v2f vert(appdata_base v) {
  v2f o;
  UNITY_SETUP_INSTANCE_ID(v);
  UNITY_TRANSFER_INSTANCE_ID(v, o);
  o.pos = mul(UNITY_MATRIX_MVP, v.vertex);
  o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
  UNITY_TRANSFER_FOG(o, o.pos);
  return o;
}
fixed4 frag(v2f i) : COLOR {
  UNITY_SETUP_INSTANCE_ID(i);
  fixed4 color = tex2D(_MainTex, i.uv) * UNITY_ACCESS_INSTANCED_PROP(Props, _Color);
  UNITY_APPLY_FOG(i.fogCoord, color);
  return color;
}
ENDCG }`,
  '_Color ("", Color) = (1, 0.5, 0.25, 1)',
);
const TINT = [1, 0.5, 0.25, 1];

drawingTest("an unlit shader", UNLIT, { targets: ALL }, ({ texel }) => times(texel, TINT));

const FOG = { unity_FogParams: [1.2, 0.8, -0.5, 0.9], unity_FogColor: [0, 1, 0] };
for (const [mode, seen] of [
  ["LINEAR", 0.9 - 0.5 * CLIP_DEPTH],
  ["EXP", 2 ** (-0.8 * CLIP_DEPTH)],
  ["EXP2", 2 ** -((1.2 * CLIP_DEPTH) ** 2)],
]) {
  drawingTest(`${mode} fog`, UNLIT, { flags: [`-DFOG_${mode}`], set: FOG }, ({ texel }) => [
    ...mix(FOG.unity_FogColor, rgb(times(texel, TINT)), seen),
    texel[3],
  ]);
}

// The near plane is 1 and the far 5, so a reversed depth of 0.5 stands for a distance of 2.5.
drawingTest("fog with reversed depth", UNLIT, { flags: ["-DFOG_EXP", "-DUNITY_REVERSED_Z"], set: FOG }, ({ texel }) => [
  ...mix(FOG.unity_FogColor, rgb(times(texel, TINT)), 2 ** (-0.8 * 2.5)),
  texel[3],
]);

const INSTANCED = {
  unity_BaseInstanceID: 1,
  "unity_ObjectToWorldArray[1]": [2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 2, 0, 0, 0, 1],
  "_Color[1]": [0, 1, 2, 1],
};
drawingTest("instancing", UNLIT, { flags: ["-DINSTANCING_ON"], set: INSTANCED, targets: ALL }, ({ texel }) =>
  times(texel, [0, 1, 2, 1]),
);

const surface = (options, output, body, { input = "", code = "" } = {}) =>
  shader(`CGPROGRAM
#pragma surface surf ${options}
sampler2D _MainTex;
struct Input { float2 uv_MainTex; ${input} };
${code}
void surf(Input IN, inout ${output} o) {
  fixed4 texel = tex2D(_MainTex, IN.uv_MainTex);
  o.Albedo = texel.rgb;
  o.Alpha = texel.a;
  ${body}
}
ENDCG`);

const LAMBERT = surface("Lambert fullforwardshadows", "SurfaceOutput", "o.Emission = 0.05;");
drawingTest("a Lambert surface", LAMBERT, { targets: ALL }, ({ texel }) => [
  ...add(lambert(rgb(texel)), times(rgb(texel), AMBIENT), 0.05),
  1,
]);

const flat = (...values) => [{ size: [1, 1], values }];
drawingTest(
  "a shadow on the screen",
  LAMBERT,
  { flags: ["-DSHADOWS_SCREEN"], textures: { _ShadowMapTexture: flat(0.25, 0, 0, 0) } },
  ({ texel }) => [...add(times(lambert(rgb(texel)), 0.25), times(rgb(texel), AMBIENT), 0.05), 1],
);

// The shadow is a quarter, and has faded by half. The lightmap is 0.8, and its mask 0.5.
const BAKED = { unity_Lightmap: flat(0.8, 0.8, 0.8, 1) };
const [SHADOW, MASK] = [{ _ShadowMapTexture: flat(0.25, 0, 0, 0) }, { unity_ShadowMask: flat(0, 0.5, 0, 0) }];
const [FADED, GREEN] = [{ _LightShadowData: [0, 0, 0, 0.5] }, { unity_OcclusionMaskSelector: [0, 1, 0, 0] }];
const SUNLIGHT = lambert([1, 1, 1]);
for (const [name, keywords, textures, set, light] of [
  ["a shadow fades with distance", "SHADOWS_SCREEN", SHADOW, FADED, add(times(SUNLIGHT, 0.625), AMBIENT)],
  ["a lightmap takes the place of the probes", "LIGHTMAP_ON", BAKED, {}, add(SUNLIGHT, 0.8)],
  ["a shadow mask alone", "LIGHTMAP_ON SHADOWS_SHADOWMASK", { ...BAKED, ...MASK }, GREEN, add(times(SUNLIGHT, 0.5), 0.8)],
  ["a shadow fades into its mask", "LIGHTMAP_ON SHADOWS_SHADOWMASK SHADOWS_SCREEN", { ...BAKED, ...MASK, ...SHADOW }, { ...FADED, ...GREEN }, add(times(SUNLIGHT, 0.375), 0.8)],
  ["a subtractive lightmap holds the main light", "LIGHTMAP_ON LIGHTMAP_SHADOW_MIXING", BAKED, {}, [0.8, 0.8, 0.8]],
  ["a shadow is taken out of a subtractive lightmap", "LIGHTMAP_ON LIGHTMAP_SHADOW_MIXING SHADOWS_SCREEN", { ...BAKED, ...SHADOW }, FADED, add(times(SUNLIGHT, -0.25), 0.8)],
])
  drawingTest(name, LAMBERT, { flags: keywords.split(" ").map((it) => `-D${it}`), textures, set }, ({ texel }) => [
    ...add(times(rgb(texel), light), 0.05),
    1,
  ]);

drawingTest(
  "a shadow darkens the lightmap of a lighting function without UnityGI",
  surface("Plain", "SurfaceOutput", "", { code: "half4 LightingPlain(SurfaceOutput s, half3 lightDir, half atten) { return 9; }" }),
  { flags: ["-DLIGHTMAP_ON", "-DSHADOWS_SCREEN"], textures: { ...BAKED, ...SHADOW } },
  ({ texel }) => [...times(rgb(texel), 0.4), 1],
);

const LAMP = [1, 1, 0];
drawingTest(
  "the pass for a point light adds no ambient light or emission",
  LAMBERT,
  { pass: 1, set: { _WorldSpaceLightPos0: [...LAMP, 1] }, textures: { _LightTexture0: flat(0.5, 0, 0, 0) } },
  ({ texel, position }) => [...times(rgb(texel), SUN, 0.5 * dot(NORMAL, unit(minus(LAMP, position)))), 1],
);

drawingTest(
  "a BlinnPhong surface",
  surface("BlinnPhong noambient alpha", "SurfaceOutput", "o.Specular = 0.125; o.Gloss = 0.5;"),
  { set: { _SpecColor: [1, 0.5, 0] } },
  ({ texel, view }) => [
    ...add(lambert(rgb(texel)), times(SUN, [1, 0.5, 0], 0.5 * dot(NORMAL, unit(add(LIGHT, view))) ** 16)),
    texel[3],
  ],
);

const SKY = [0.3, 0.5, 0.7];
function standard(diffuse, specular, reflectivity, smoothness, view) {
  const halfway = unit(add(LIGHT, view));
  const [nl, nv, nh, lh] = [dot(NORMAL, LIGHT), dot(NORMAL, view), dot(NORMAL, halfway), dot(LIGHT, halfway)];
  const alpha = (1 - smoothness) ** 2;
  const scatter = (cosine) => 1 + (0.5 + 2 * lh * lh * (1 - smoothness) - 1) * (1 - cosine) ** 5;
  const distribution = alpha ** 2 / (nh * nh * (alpha ** 2 - 1) + 1) ** 2;
  const visibility = 0.5 / (nl * (nv * (1 - alpha) + alpha) + nv * (nl * (1 - alpha) + alpha));
  const fresnel = (grazing, cosine) => mix(specular, [grazing, grazing, grazing], (1 - cosine) ** 5);
  const direct = add(times(diffuse, scatter(nl) * scatter(nv)), times(fresnel(1, lh), distribution * visibility));
  const mirrored = times(SKY, fresnel(Math.min(smoothness + reflectivity, 1), nv), 1 / (alpha ** 2 + 1));
  return [...add(times(direct, SUN, nl), times(diffuse, AMBIENT), mirrored), 1];
}

const PROBE = { set: { unity_SpecCube0_HDR: [1, 1, 0, 0] }, textures: { unity_SpecCube0: flat(...SKY, 1) } };
drawingTest(
  "a Standard surface",
  surface("Standard", "SurfaceOutputStandard", "o.Metallic = 0.25; o.Smoothness = 0.4;"),
  { ...PROBE, targets: ALL },
  ({ texel, view }) => standard(times(rgb(texel), 0.72), mix([0.04, 0.04, 0.04], rgb(texel), 0.25), 0.28, 0.4, view),
);

drawingTest(
  "a StandardSpecular surface",
  surface("StandardSpecular", "SurfaceOutputStandardSpecular", "o.Specular = half3(0.1, 0.3, 0.2); o.Smoothness = 0.5;"),
  PROBE,
  ({ texel, view }) => standard(times(rgb(texel), 0.7), [0.1, 0.3, 0.2], 0.3, 0.5, view),
);

// The tangent is the world's y.
const BINORMAL = [-NORMAL[2], 0, NORMAL[0]];
const BENT = add(times([0, 1, 0], 0.6), times(BINORMAL, 0.2), times(NORMAL, Math.sqrt(0.6)));
drawingTest(
  "a normal that a helper writes is in tangent space",
  surface("Lambert noambient", "SurfaceOutput", "bend(o); o.Emission = WorldNormalVector(IN, o.Normal) + IN.viewDir.z;", {
    input: "float3 viewDir; float3 worldNormal; INTERNAL_DATA",
    code: "void bend(inout SurfaceOutput s) { s.Normal = UnpackNormal(float4(1, 0.6, 0, 0.8)); }",
  }),
  {},
  ({ texel, view }) => [...add(lambert(rgb(texel), BENT), BENT, dot(view, NORMAL)), 1],
);

drawingTest(
  "custom lighting, vertex data and a final colour",
  surface("Wrapped vertex:vert finalcolor:last keepalpha", "SurfaceOutput", "o.Albedo *= IN.tint.rgb * IN.extra;", {
    input: "float4 tint : COLOR; float extra; float3 worldPos; float3 worldRefl; float4 screenPos;",
    code: `void vert(inout appdata_full v, out Input o) { UNITY_INITIALIZE_OUTPUT(Input, o); o.extra = 2; }
half4 LightingWrapped(SurfaceOutput s, half3 lightDir, half3 viewDir, half atten) {
  return half4(s.Albedo * (dot(s.Normal, lightDir) + viewDir.x) * atten, s.Alpha);
}
void last(Input IN, SurfaceOutput o, inout fixed4 c) { c.rgb += float3(IN.worldPos.x, IN.worldRefl.z, IN.screenPos.y); }`,
  }),
  {},
  ({ texel, view, position }) => {
    const lit = times(rgb(texel), VERTEX_COLOR, 2, add(AMBIENT, dot(NORMAL, LIGHT) + view[0]));
    return [...add(lit, [position[0], 2 * dot(view, NORMAL) * NORMAL[2] - view[2], position[1] / 2 + 0.5]), texel[3]];
  },
);

drawingTest(
  "a surface's alpha test",
  surface("Lambert alphatest:_Cutoff noambient", "SurfaceOutput", ""),
  { set: { _Cutoff: 0.5 } },
  ({ texel }) => (texel[3] < 0.5 ? [0, 0, 0, 0] : [...lambert(rgb(texel)), texel[3]]),
);

drawingTest(
  "depth and packed values decode",
  shader(`Pass { CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#include "UnityCG.cginc"
float4 frag() : SV_Target {
  float depth; float3 normal;
  DecodeDepthNormal(EncodeDepthNormal(0.3, float3(0.6, 0, 0.8)), depth, normal);
  return float4(LinearEyeDepth(0.5), Linear01Depth(0.5), depth, normal.x);
}
ENDCG }`),
  { set: { _ZBufferParams: [-4, 5, -0.8, 1] } },
  () => [5 / 3, 1 / 3, 0.3, 0.6],
);

drawingTest(
  "a forward pass knows its kind of light",
  shader(`Pass { Tags { "LightMode" = "ForwardBase" } CGPROGRAM
#pragma vertex vert_img
#pragma fragment frag
#pragma multi_compile_fwdbase
#include "UnityCG.cginc"
float4 frag() : SV_Target {
#if defined(USING_DIRECTIONAL_LIGHT) && defined(UNITY_PASS_FORWARDBASE) && defined(LIGHTMAP_OFF) && UNITY_SHOULD_SAMPLE_SH
  return 1;
#endif
  return 0;
}
ENDCG }`),
  {},
  () => [1, 1, 1, 1],
);

drawingTest(
  "each stage is read with its own macro",
  shader(`Pass { CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile _ BRIGHT
float _Scale;
#ifdef SHADER_STAGE_FRAGMENT
float stage() { return BRIGHT ? 3 : 2; }
#else
float stage() { return 1; }
#endif
struct v2f { float4 pos : POSITION; float first; };
v2f vert(float4 at : POSITION) { v2f o = {UnityObjectToClipPos(at), stage() * _Scale}; return o; }
float4 frag(v2f i) : SV_Target { return float4(i.first, stage() * _Scale, 0, 1); }
ENDCG }`),
  { set: { _Scale: 2 }, targets: ALL },
  () => [2, 4, 0, 1],
);

drawingTest(
  "a GLSL program",
  shader(`Pass { GLSLPROGRAM
#include "UnityCG.glslinc"
uniform mat4 _Object2World;
varying vec3 toCamera;
#ifdef VERTEX
void main() {
  vec4 world = vec4(float(gl_VertexID / 2) * 8.0 - 2.0, float(gl_VertexID % 2) * 4.0 - 1.0, 2.0, 1.0);
  toCamera = _WorldSpaceCameraPos - world.xyz;
  gl_Position = world * unity_MatrixVP;
}
#else
void main() { gl_FragColor = vec4(normalize(toCamera), _Object2World[0][0]); }
#endif
ENDGLSL }`),
  {},
  ({ view }) => [...view, 2],
);

test("code that both stages use is written once", async () => {
  const code = `Pass { CGPROGRAM
#pragma vertex vert
#pragma fragment frag
// The shared part.
struct v2f { float4 pos : SV_POSITION; };
float4 twice(float4 x) { return 2 * x; }
v2f vert(float4 at : POSITION) { v2f o = {twice(at)}; return o; }
float4 frag(v2f i) : SV_Target { return twice(i.pos); }
ENDCG }`;
  const [text] = Object.values((await convert(temporaryFile("shared.shader", shader(code)), "wgsl")).files);
  for (const once of ["fn twice", "struct v2f", "The shared part"]) assert.equal(text.split(once).length, 2, once);
});
