// URP's shadow maps: the main light's cascades, and one slice or six for each further light.
#define UNIVERSAL_SHADOWS_INCLUDED
#include "Core.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonMaterial.hlsl"

#define MAX_SHADOW_CASCADES 4
#if !defined(_RECEIVE_SHADOWS_OFF) && (defined(_MAIN_LIGHT_SHADOWS) || defined(_MAIN_LIGHT_SHADOWS_CASCADE) || defined(_MAIN_LIGHT_SHADOWS_SCREEN))
#define MAIN_LIGHT_CALCULATE_SHADOWS
#if !defined(_MAIN_LIGHT_SHADOWS_CASCADE)
#define REQUIRES_VERTEX_SHADOW_COORD_INTERPOLATOR
#endif
#endif
#define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR
#define BEYOND_SHADOW_FAR(at) (at.z <= 0.0 || at.z >= 1.0)
#if !defined(LIGHTMAP_ON)
#define SAMPLE_SHADOWMASK(uv) unity_ProbesOcclusion
#elif defined(SHADOWS_SHADOWMASK)
#define SAMPLE_SHADOWMASK(uv) unity_ShadowMask.Sample(samplerunity_ShadowMask, uv)
#else
#define SAMPLE_SHADOWMASK(uv) float4(1.0, 1.0, 1.0, 1.0)
#endif
#if defined(LIGHTMAP_ON) || defined(LIGHTMAP_SHADOW_MIXING) || defined(SHADOWS_SHADOWMASK)
#define CALCULATE_BAKED_SHADOWS
#endif
#if defined(_ADDITIONAL_LIGHT_SHADOWS) && !defined(_RECEIVE_SHADOWS_OFF)
#define ADDITIONAL_LIGHT_CALCULATE_SHADOWS
#endif

Texture2D _MainLightShadowmapTexture;
SamplerComparisonState sampler_MainLightShadowmapTexture;
Texture2D _AdditionalLightsShadowmapTexture;
SamplerComparisonState sampler_AdditionalLightsShadowmapTexture;
SamplerComparisonState sampler_LinearClampCompare;
Texture2D _ScreenSpaceShadowmapTexture;

float4x4 _MainLightWorldToShadow[MAX_SHADOW_CASCADES + 1];
float4 _CascadeShadowSplitSpheres0;
float4 _CascadeShadowSplitSpheres1;
float4 _CascadeShadowSplitSpheres2;
float4 _CascadeShadowSplitSpheres3;
float4 _CascadeShadowSplitSphereRadii;
float4 _MainLightShadowParams;
float4 _MainLightShadowmapSize;
float4 _AdditionalShadowParams[MAX_VISIBLE_LIGHTS];
float4x4 _AdditionalLightsWorldToShadow[MAX_VISIBLE_LIGHTS];
float4 _AdditionalShadowFadeParams;
float4 _AdditionalShadowmapSize;
float4 _ShadowBias;

struct ShadowSamplingData {
    float4 shadowmapSize;
};

ShadowSamplingData ShadowSamplingFor(float4 size) {
    ShadowSamplingData sampling = {size};
    return sampling;
}

ShadowSamplingData GetMainLightShadowSamplingData() { return ShadowSamplingFor(_MainLightShadowmapSize); }
ShadowSamplingData GetAdditionalLightShadowSamplingData(int light = 0) { return ShadowSamplingFor(_AdditionalShadowmapSize); }
float4 GetMainLightShadowParams() { return _MainLightShadowParams; }
float GetMainLightShadowStrength() { return _MainLightShadowParams.x; }
float4 GetAdditionalLightShadowParams(int light) { return _AdditionalShadowParams[light]; }

// Soft shadows are the mean of four taps, each half a texel away.
float SampleShadowmap(Texture2D map, SamplerComparisonState state, float4 at, ShadowSamplingData sampling, float4 parameters,
                      bool perspective = true) {
    if (perspective) at.xyz /= at.w;
#if defined(_SHADOWS_SOFT)
    float lit = 0.0;
    for (int tap = 0; tap < 4; tap++) {
        float2 offset = (float2(tap & 1, tap >> 1) - 0.5) * sampling.shadowmapSize.xy;
        lit += 0.25 * map.SampleCmpLevelZero(state, at.xy + offset, at.z);
    }
#else
    float lit = map.SampleCmpLevelZero(state, at.xy, at.z);
#endif
    return BEYOND_SHADOW_FAR(at) ? 1.0 : lerp(1.0, lit, parameters.x);
}

float SampleShadowmap(float4 at, Texture2D map, SamplerComparisonState state, ShadowSamplingData sampling, float strength,
                      bool perspective = true) {
    return SampleShadowmap(map, state, at, sampling, strength.xxxx, perspective);
}

float SampleScreenSpaceShadowmap(float4 at) { return _ScreenSpaceShadowmapTexture.Sample(sampler_PointClamp, at.xy / at.w).r; }

// The first cascade whose sphere holds the position; 4 if none does.
float ComputeCascadeIndex(float3 positionWS) {
    if (Length2(positionWS - _CascadeShadowSplitSpheres0.xyz) < _CascadeShadowSplitSphereRadii.x) return 0.0;
    if (Length2(positionWS - _CascadeShadowSplitSpheres1.xyz) < _CascadeShadowSplitSphereRadii.y) return 1.0;
    if (Length2(positionWS - _CascadeShadowSplitSpheres2.xyz) < _CascadeShadowSplitSphereRadii.z) return 2.0;
    return Length2(positionWS - _CascadeShadowSplitSpheres3.xyz) < _CascadeShadowSplitSphereRadii.w ? 3.0 : 4.0;
}

float4 TransformWorldToShadowCoord(float3 positionWS) {
#if defined(_MAIN_LIGHT_SHADOWS_SCREEN)
    return ComputeScreenPos(TransformWorldToHClip(positionWS));
#elif defined(_MAIN_LIGHT_SHADOWS_CASCADE)
    return float4(mul(_MainLightWorldToShadow[(int)ComputeCascadeIndex(positionWS)], float4(positionWS, 1.0)).xyz, 0.0);
#else
    return float4(mul(_MainLightWorldToShadow[0], float4(positionWS, 1.0)).xyz, 0.0);
#endif
}

float4 GetShadowCoord(VertexPositionInputs vertex) { return TransformWorldToShadowCoord(vertex.positionWS); }

float MainLightRealtimeShadow(float4 at) {
#if !defined(MAIN_LIGHT_CALCULATE_SHADOWS)
    return 1.0;
#elif defined(_MAIN_LIGHT_SHADOWS_SCREEN)
    return SampleScreenSpaceShadowmap(at);
#else
    return SampleShadowmap(_MainLightShadowmapTexture, sampler_LinearClampCompare, at, GetMainLightShadowSamplingData(),
                           _MainLightShadowParams, false);
#endif
}

// In the order +x, -x, +y, -y, +z, -z.
int CubeMapFaceID(float3 direction) {
    float3 reach = abs(direction);
    if (reach.z >= reach.x && reach.z >= reach.y) return direction.z < 0.0 ? 5 : 4;
    if (reach.y >= reach.x) return direction.y < 0.0 ? 3 : 2;
    return direction.x < 0.0 ? 1 : 0;
}

float AdditionalLightRealtimeShadow(int light, float3 positionWS, float3 toLight = float3(-1.0, 0.0, 0.0)) {
#if defined(ADDITIONAL_LIGHT_CALCULATE_SHADOWS)
    float4 parameters = _AdditionalShadowParams[light];
    if (parameters.w < 0.0) return 1.0;
    int slice = (int)parameters.w + (parameters.z != 0.0 ? CubeMapFaceID(-toLight) : 0);
    float4 at = mul(_AdditionalLightsWorldToShadow[slice], float4(positionWS, 1.0));
    return SampleShadowmap(_AdditionalLightsShadowmapTexture, sampler_LinearClampCompare, at, GetAdditionalLightShadowSamplingData(), parameters);
#else
    return 1.0;
#endif
}

float ShadowFadeAt(float3 positionWS, float2 fading) { return saturate(Length2(positionWS - _WorldSpaceCameraPos) * fading.x + fading.y); }
float GetMainLightShadowFade(float3 positionWS) { return ShadowFadeAt(positionWS, _MainLightShadowParams.zw); }
#define GetShadowFade GetMainLightShadowFade

float GetAdditionalLightShadowFade(float3 positionWS) {
#if defined(ADDITIONAL_LIGHT_CALCULATE_SHADOWS)
    return ShadowFadeAt(positionWS, _AdditionalShadowFadeParams.xy);
#else
    return 1.0;
#endif
}

// Far away a shadow gives way to the baked one, whose channel of the mask `channels` picks.
float MixWithBakedShadow(float shadow, float fade, float4 mask, float4 channels) {
#if defined(CALCULATE_BAKED_SHADOWS)
    float baked = 1.0 + dot(mask - 1.0, channels);
#else
    float baked = 1.0;
#endif
#if defined(LIGHTMAP_SHADOW_MIXING)
    return min(lerp(shadow, 1.0, fade), baked);
#else
    return lerp(shadow, baked, fade);
#endif
}

float MainLightShadow(float4 at, float3 positionWS, float4 mask, float4 channels) {
#if defined(MAIN_LIGHT_CALCULATE_SHADOWS)
    return MixWithBakedShadow(MainLightRealtimeShadow(at), GetMainLightShadowFade(positionWS), mask, channels);
#else
    return MixWithBakedShadow(1.0, 1.0, mask, channels);
#endif
}

float AdditionalLightShadow(int light, float3 positionWS, float3 toLight, float4 mask, float4 channels) {
    return MixWithBakedShadow(AdditionalLightRealtimeShadow(light, positionWS, toLight), GetAdditionalLightShadowFade(positionWS), mask, channels);
}

float3 ApplyShadowBias(float3 positionWS, float3 normalWS, float3 toLight) {
    return positionWS + toLight * _ShadowBias.x + normalWS * (_ShadowBias.y * (1.0 - saturate(dot(toLight, normalWS))));
}

float4 ApplyShadowClamping(float4 positionCS) {
#if defined(UNITY_REVERSED_Z)
    positionCS.z = min(positionCS.z, positionCS.w);
#else
    positionCS.z = max(positionCS.z, 0.0);
#endif
    return positionCS;
}
