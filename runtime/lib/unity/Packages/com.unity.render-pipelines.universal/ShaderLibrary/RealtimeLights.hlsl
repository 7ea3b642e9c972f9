// The main light, and the further lights of one object.
#define UNIVERSAL_REALTIME_LIGHTS_INCLUDED
#include "Shadows.hlsl"

#define USE_FORWARD_PLUS 0
#define USE_CLUSTER_LIGHT_LOOP 0
#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0u; lightIndex < count; ++lightIndex) {
#define LIGHT_LOOP_END }

struct Light {
    float3 direction;
    float3 color;
    float distanceAttenuation;
    float shadowAttenuation;
    uint layerMask;
};

Texture2D _ScreenSpaceOcclusionTexture;

struct AmbientOcclusionFactor {
    float indirectAmbientOcclusion;
    float directAmbientOcclusion;
};

float SampleAmbientOcclusion(float2 uv) { return _ScreenSpaceOcclusionTexture.Sample(sampler_LinearClamp, uv).r; }

AmbientOcclusionFactor GetScreenSpaceAmbientOcclusion(float2 uv) {
    AmbientOcclusionFactor factor = {1.0, 1.0};
#if defined(_SCREEN_SPACE_OCCLUSION) && !defined(_SURFACE_TYPE_TRANSPARENT)
    factor.indirectAmbientOcclusion = SampleAmbientOcclusion(uv);
    factor.directAmbientOcclusion = lerp(1.0, factor.indirectAmbientOcclusion, _AmbientOcclusionParam.w);
#endif
    return factor;
}

AmbientOcclusionFactor CreateAmbientOcclusionFactor(float2 uv, float occlusion) {
    AmbientOcclusionFactor factor = GetScreenSpaceAmbientOcclusion(uv);
    factor.indirectAmbientOcclusion = min(factor.indirectAmbientOcclusion, occlusion);
    return factor;
}

// The inverse square, taken smoothly to zero at the light's range. falloff.x is 1 / range².
float DistanceAttenuation(float squared, float2 falloff) { return Sq(saturate(1.0 - Sq(squared * falloff.x))) / squared; }
float AngleAttenuation(float3 axis, float3 toLight, float2 cone) { return Sq(saturate(dot(axis, toLight) * cone.x + cone.y)); }

float4 CalculateShadowMask(InputData inputData) {
#if defined(SHADOWS_SHADOWMASK) && defined(LIGHTMAP_ON)
    return inputData.shadowMask;
#else
    return SAMPLE_SHADOWMASK(0.0);
#endif
}

Light GetMainLight() {
    Light light = {_MainLightPosition.xyz, _MainLightColor.rgb, unity_LightData.z, 1.0, 0xFFFFFFFFu};
    return light;
}

Light GetMainLight(float4 shadowCoord) {
    Light light = GetMainLight();
    light.shadowAttenuation = MainLightRealtimeShadow(shadowCoord);
    return light;
}

Light GetMainLight(float4 shadowCoord, float3 positionWS, float4 shadowMask) {
    Light light = GetMainLight();
    light.shadowAttenuation = MainLightShadow(shadowCoord, positionWS, shadowMask, _MainLightOcclusionProbes);
    return light;
}

Light GetMainLight(InputData inputData, float4 shadowMask, AmbientOcclusionFactor occlusion) {
    Light light = GetMainLight(inputData.shadowCoord, inputData.positionWS, shadowMask);
    light.color *= occlusion.directAmbientOcclusion;
    return light;
}

int GetAdditionalLightsCount() { return (int)min(_AdditionalLightsCount.x, unity_LightData.y); }
int GetPerObjectLightIndex(uint index) { return (int)unity_LightIndices[index / 4u][index % 4u]; }

Light GetAdditionalPerObjectLight(int index, float3 positionWS) {
    float4 position = _AdditionalLightsPosition[index], falloff = _AdditionalLightsAttenuation[index];
    float3 toLight = position.xyz - positionWS * position.w;
    float squared = max(dot(toLight, toLight), HALF_MIN);
    Light light = {toLight * rsqrt(squared), _AdditionalLightsColor[index].rgb, 1.0, 1.0, 0xFFFFFFFFu};
    light.distanceAttenuation = DistanceAttenuation(squared, falloff.xy) *
                                AngleAttenuation(_AdditionalLightsSpotDir[index].xyz, light.direction, falloff.zw);
    return light;
}

Light GetAdditionalLight(uint index, float3 positionWS) {
    return GetAdditionalPerObjectLight(GetPerObjectLightIndex(index), positionWS);
}

Light GetAdditionalLight(uint index, float3 positionWS, float4 shadowMask) {
    int visible = GetPerObjectLightIndex(index);
    Light light = GetAdditionalPerObjectLight(visible, positionWS);
    light.shadowAttenuation = AdditionalLightShadow(visible, positionWS, light.direction, shadowMask, _AdditionalLightsOcclusionProbes[visible]);
    return light;
}

Light GetAdditionalLight(uint index, InputData inputData, float4 shadowMask, AmbientOcclusionFactor occlusion) {
    Light light = GetAdditionalLight(index, inputData.positionWS, shadowMask);
    light.color *= occlusion.directAmbientOcclusion;
    return light;
}
