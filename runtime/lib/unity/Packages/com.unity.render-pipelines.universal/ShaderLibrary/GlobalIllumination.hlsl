// Probes, lightmaps and reflections in URP.
#define UNIVERSAL_GLOBAL_ILLUMINATION_INCLUDED
#include "RealtimeLights.hlsl"
#include "BRDF.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/EntityLighting.hlsl"

#if defined(LIGHTMAP_ON)
#define DECLARE_LIGHTMAP_OR_SH(lightmap, probe, index) float2 lightmap : TEXCOORD##index
#define OUTPUT_LIGHTMAP_UV(uv, tiling, result) result.xy = uv.xy * tiling.xy + tiling.zw;
#define OUTPUT_SH(normal, result)
#define SAMPLE_GI(lightmap, probe, normal) SampleLightmap(lightmap, normal)
#else
#define DECLARE_LIGHTMAP_OR_SH(lightmap, probe, index) float3 probe : TEXCOORD##index
#define OUTPUT_LIGHTMAP_UV(uv, tiling, result)
#define OUTPUT_SH(normal, result) result.xyz = SampleSHVertex(normal)
#define SAMPLE_GI(lightmap, probe, normal) SampleSHPixel(probe, normal)
#endif

float3 SampleSH(float3 normal) { return max(ProbeInColorSpace(ProbeLinearBands(float4(normal, 1.0)) + ProbeQuadraticBand(normal)), 0.0); }

float3 SampleSHVertex(float3 normal) {
#if defined(EVALUATE_SH_VERTEX)
    return SampleSH(normal);
#elif defined(EVALUATE_SH_MIXED)
    return ProbeQuadraticBand(normal);
#else
    return 0.0;
#endif
}

float3 SampleSHPixel(float3 fromVertex, float3 normal) {
#if defined(EVALUATE_SH_VERTEX)
    return fromVertex;
#elif defined(EVALUATE_SH_MIXED)
    return max(ProbeInColorSpace(fromVertex + ProbeLinearBands(float4(normal, 1.0))), 0.0);
#else
    return SampleSH(normal);
#endif
}

float3 SampleLightmap(float2 uv, float3 normal) {
#if defined(LIGHTMAP_ON)
    float3 light = unity_Lightmap.Sample(samplerunity_Lightmap, uv).rgb;
#if defined(DIRLIGHTMAP_COMBINED)
    light = LightFromDirection(light, unity_LightmapInd.Sample(samplerunity_Lightmap, uv), normal);
#endif
    return light;
#else
    return 0.0;
#endif
}

float3 GlossyEnvironmentReflection(float3 reflected, float perceptualRoughness, float occlusion) {
#if defined(_ENVIRONMENTREFLECTIONS_OFF)
    return _GlossyEnvironmentColor.rgb * occlusion;
#else
    float4 texel = unity_SpecCube0.SampleLevel(samplerunity_SpecCube0, reflected, PerceptualRoughnessToMipmapLevel(perceptualRoughness));
    return DecodeHDREnvironment(texel, unity_SpecCube0_HDR) * occlusion;
#endif
}

float3 GlossyEnvironmentReflection(float3 reflected, float3 positionWS, float perceptualRoughness, float occlusion, float2 screenUV = 0.0) {
#if defined(_REFLECTION_PROBE_BOX_PROJECTION)
    reflected = BoxProjectedCubemapDirection(reflected, positionWS, unity_SpecCube0_ProbePosition, unity_SpecCube0_BoxMin, unity_SpecCube0_BoxMax);
#endif
    return GlossyEnvironmentReflection(reflected, perceptualRoughness, occlusion);
}

float3 GlobalIllumination(BRDFData brdf, float3 bakedGI, float occlusion, float3 positionWS, float3 normal, float3 view) {
    float3 mirrored = GlossyEnvironmentReflection(reflect(-view, normal), positionWS, brdf.perceptualRoughness, 1.0);
    return EnvironmentBRDF(brdf, bakedGI, mirrored, Pow4(1.0 - saturate(dot(normal, view)))) * occlusion;
}

float3 GlobalIllumination(BRDFData brdf, float3 bakedGI, float occlusion, float3 normal, float3 view) {
    float3 mirrored = GlossyEnvironmentReflection(reflect(-view, normal), brdf.perceptualRoughness, 1.0);
    return EnvironmentBRDF(brdf, bakedGI, mirrored, Pow4(1.0 - saturate(dot(normal, view)))) * occlusion;
}

float3 GlobalIllumination(BRDFData brdf, BRDFData coat, float coatMask, float3 bakedGI, float occlusion, float3 positionWS,
                          float3 normal, float3 view, float2 screenUV = 0.0) {
    float3 color = GlobalIllumination(brdf, bakedGI, occlusion, positionWS, normal, view);
#if defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
    color *= ClearCoatTransmission(coatMask, normal, view);
    color += coatMask * GlobalIllumination(coat, 0.0, occlusion, positionWS, normal, view);
#endif
    return color;
}

void MixRealtimeAndBakedGI(Light light, float3 normal, inout float3 bakedGI, float4 shadowMask = 0.0) {
#if defined(SUBTRACTIVE_LIGHTMAP)
    float3 blocked = light.color * saturate(dot(light.direction, normal)) * (1.0 - light.shadowAttenuation);
    bakedGI = ShadowOnLightmap(bakedGI, blocked, _SubtractiveShadowColor.rgb, _MainLightShadowParams.x);
#endif
}

void MixRealtimeAndBakedGI(Light light, float3 normal, inout float3 bakedGI, AmbientOcclusionFactor occlusion) {
    bakedGI *= occlusion.indirectAmbientOcclusion;
    MixRealtimeAndBakedGI(light, normal, bakedGI);
}
