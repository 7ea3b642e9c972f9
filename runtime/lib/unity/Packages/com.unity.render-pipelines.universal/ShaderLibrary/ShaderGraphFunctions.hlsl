// What Shader Graph's nodes ask of URP.
#include "Lighting.hlsl"
#if defined(REQUIRE_DEPTH_TEXTURE)
#include "DeclareDepthTexture.hlsl"
#endif
#if defined(REQUIRE_OPAQUE_TEXTURE)
#include "DeclareOpaqueTexture.hlsl"
#endif

#define SHADERGRAPH_SAMPLE_SCENE_DEPTH(uv) SampleSceneDepth(uv)
#define SHADERGRAPH_SAMPLE_SCENE_COLOR(uv) SampleSceneColor(uv)
#define SHADERGRAPH_AMBIENT_SKY unity_AmbientSky.rgb
#define SHADERGRAPH_AMBIENT_EQUATOR unity_AmbientEquator.rgb
#define SHADERGRAPH_AMBIENT_GROUND unity_AmbientGround.rgb
#define SHADERGRAPH_OBJECT_POSITION UNITY_MATRIX_M._m03_m13_m23
#define SHADERGRAPH_MAIN_LIGHT_DIRECTION() (-_MainLightPosition.xyz)
#define SHADERGRAPH_REFLECTION_PROBE(view, normal, level) \
    DecodeHDREnvironment(unity_SpecCube0.SampleLevel(samplerunity_SpecCube0, reflect(-(view), normal), level), unity_SpecCube0_HDR)
