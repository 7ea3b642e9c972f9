// Shadow maps of spot and point lights, and how shadows fade with distance.
#define UNITY_BUILTIN_SHADOW_LIBRARY_INCLUDED
#include "UnityShaderVariables.cginc"

// A lightmapped object's shadow is faded in UnityGI_Base, which has the lightmap's coordinates.
#if defined(SHADOWS_SCREEN) && defined(LIGHTMAP_ON)
#define HANDLE_SHADOWS_BLENDING_IN_GI 1
#endif

#if defined(SHADOWS_DEPTH) && defined(SPOT)
// declares: _ShadowMapTexture sampler_ShadowMapTexture
UNITY_DECLARE_SHADOWMAP(_ShadowMapTexture);

float UnitySampleShadowmap(float4 at) {
    return lerp(_LightShadowData.r, 1.0, UNITY_SAMPLE_SHADOW_PROJ(_ShadowMapTexture, at));
}
#elif defined(SHADOWS_CUBE)
// declares: _ShadowMapTexture sampler_ShadowMapTexture
UNITY_DECLARE_TEXCUBE_SHADOWMAP(_ShadowMapTexture);

float UnitySampleShadowmap(float3 fromLight) {
    float3 reach = abs(fromLight);
    float axis = max(max(reach.x, max(reach.y, reach.z)) - _LightProjectionParams.z, 1e-5) * _LightProjectionParams.w;
    float depth = _LightProjectionParams.y / axis - _LightProjectionParams.x;
#if defined(UNITY_REVERSED_Z)
    depth = 1.0 - depth;
#endif
    return lerp(_LightShadowData.r, 1.0, UNITY_SAMPLE_TEXCUBE_SHADOW(_ShadowMapTexture, float4(fromLight, depth)));
}
#endif

float UnityComputeShadowFadeDistance(float3 position, float depth) {
    return lerp(depth, distance(position, unity_ShadowFadeCenterAndType.xyz), unity_ShadowFadeCenterAndType.w);
}

float UnityComputeShadowFade(float fadeDistance) { return saturate(fadeDistance * _LightShadowData.z + _LightShadowData.w); }

float UnitySampleBakedOcclusion(float2 lightmapUV, float3 position) {
#if defined(SHADOWS_SHADOWMASK) && defined(LIGHTMAP_ON)
    return saturate(dot(UNITY_SAMPLE_TEX2D(unity_ShadowMask, lightmapUV), unity_OcclusionMaskSelector));
#elif defined(SHADOWS_SHADOWMASK)
    return saturate(dot(unity_ProbesOcclusion, unity_OcclusionMaskSelector));
#else
    return 1.0;
#endif
}

float UnityMixRealtimeAndBakedShadows(float realtime, float baked, float fade) {
#if defined(SHADOWS_SCREEN) || defined(SHADOWS_DEPTH) || defined(SHADOWS_CUBE)
#if defined(LIGHTMAP_SHADOW_MIXING)
    return min(saturate(realtime + fade), baked);
#else
    return lerp(realtime, baked, fade);
#endif
#elif defined(SUBTRACTIVE_LIGHTMAP)
    return 0.0;
#else
    return baked;
#endif
}

float FadeShadow(float shadow, float3 position, float2 lightmapUV) {
    float depth = dot(_WorldSpaceCameraPos - position, unity_MatrixV[2].xyz);
    float fade = UnityComputeShadowFade(UnityComputeShadowFadeDistance(position, depth));
    return UnityMixRealtimeAndBakedShadows(shadow, UnitySampleBakedOcclusion(lightmapUV, position), fade);
}
