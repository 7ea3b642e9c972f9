// Light that does not come straight from the pass's light: probes, lightmaps and reflections.
#define UNITY_GLOBAL_ILLUMINATION_INCLUDED
#include "UnityStandardBRDF.cginc"
#include "UnityStandardUtils.cginc"
#include "UnityShadowLibrary.cginc"

void ResetUnityLight(out UnityLight light) {
    light = (UnityLight)0;
    light.dir = float3(0.0, 1.0, 0.0);
}

void ResetUnityGI(out UnityGI gi) {
    gi = (UnityGI)0;
    ResetUnityLight(gi.light);
}

float3 BakedLight(float2 uv, float3 normal) {
    float3 light = DecodeLightmap(UNITY_SAMPLE_TEX2D(unity_Lightmap, uv));
#if defined(DIRLIGHTMAP_COMBINED)
    light = DecodeDirectionalLightmap(light, UNITY_SAMPLE_TEX2D_SAMPLER(unity_LightmapInd, unity_Lightmap, uv), normal);
#endif
    return light;
}

float3 DynamicLight(float2 uv, float3 normal) {
    float3 light = DecodeRealtimeLightmap(UNITY_SAMPLE_TEX2D(unity_DynamicLightmap, uv));
#if defined(DIRLIGHTMAP_COMBINED)
    light = DecodeDirectionalLightmap(light, UNITY_SAMPLE_TEX2D_SAMPLER(unity_DynamicDirectionality, unity_DynamicLightmap, uv), normal);
#endif
    return light;
}

// A lightmap takes the place of the probes, though the variant has both keywords.
UnityGI UnityGI_Base(UnityGIInput data, float occlusion, float3 normal) {
    UnityGI gi = (UnityGI)0;
#if defined(HANDLE_SHADOWS_BLENDING_IN_GI)
    data.atten = FadeShadow(data.atten, data.worldPos, data.lightmapUV.xy);
#endif
    gi.light = data.light;
    gi.light.color *= data.atten;
#if defined(LIGHTMAP_ON)
    gi.indirect.diffuse = BakedLight(data.lightmapUV.xy, normal);
#elif UNITY_SHOULD_SAMPLE_SH
    gi.indirect.diffuse = ShadeSHPerPixel(normal, data.ambient, data.worldPos);
#endif
#if defined(SUBTRACTIVE_LIGHTMAP) && defined(SHADOWS_SCREEN)
    float3 blocked = _LightColor0.rgb * DotClamped(normal, _WorldSpaceLightPos0.xyz) * (1.0 - data.atten);
    gi.indirect.diffuse = ShadowOnLightmap(gi.indirect.diffuse, blocked, unity_ShadowColor.rgb, 1.0 - _LightShadowData.x);
    ResetUnityLight(gi.light);
#endif
#if defined(DYNAMICLIGHTMAP_ON)
    gi.indirect.diffuse += DynamicLight(data.lightmapUV.zw, normal);
#endif
    gi.indirect.diffuse *= occlusion;
    return gi;
}

float3 UnityGI_IndirectSpecular(UnityGIInput data, float occlusion, Unity_GlossyEnvironmentData environment) {
#if defined(_GLOSSYREFLECTIONS_OFF)
    return unity_IndirectSpecColor.rgb * occlusion;
#else
#if defined(UNITY_SPECCUBE_BOX_PROJECTION)
    environment.reflUVW = BoxProjectedCubemapDirection(environment.reflUVW, data.worldPos, data.probePosition[0], data.boxMin[0], data.boxMax[0]);
#endif
    return Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), data.probeHDR[0], environment) * occlusion;
#endif
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal) {
    return UnityGI_Base(data, occlusion, normal);
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal, Unity_GlossyEnvironmentData environment) {
    UnityGI gi = UnityGI_Base(data, occlusion, normal);
    gi.indirect.specular = UnityGI_IndirectSpecular(data, occlusion, environment);
    return gi;
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float smoothness, float3 normal) {
    return UnityGlobalIllumination(data, occlusion, normal, UnityGlossyEnvironmentSetup(smoothness, data.worldViewDir, normal, 0.0));
}
