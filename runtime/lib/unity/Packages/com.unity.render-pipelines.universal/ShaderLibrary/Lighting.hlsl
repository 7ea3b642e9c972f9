// URP's forward lighting.
#define UNIVERSAL_LIGHTING_INCLUDED
#include "GlobalIllumination.hlsl"

float3 LightingLambert(float3 color, float3 toLight, float3 normal) { return color * saturate(dot(normal, toLight)); }

float3 LightingSpecular(float3 color, float3 toLight, float3 normal, float3 view, float4 specular, float power) {
    return color * specular.rgb * pow(max(dot(normal, SafeNormalize(toLight + view)), FLT_EPS), power);
}

float3 LightingPhysicallyBased(BRDFData brdf, float3 color, float3 toLight, float attenuation, float3 normal, float3 view,
                               bool highlightsOff = false) {
    return DirectBRDF(brdf, normal, toLight, view, highlightsOff) * LightingLambert(color * attenuation, toLight, normal);
}

float3 LightingPhysicallyBased(BRDFData brdf, Light light, float3 normal, float3 view, bool highlightsOff = false) {
    return LightingPhysicallyBased(brdf, light.color, light.direction, light.distanceAttenuation * light.shadowAttenuation, normal, view, highlightsOff);
}

float3 LightingPhysicallyBased(BRDFData brdf, BRDFData coat, Light light, float3 normal, float3 view, float coatMask, bool highlightsOff) {
    float3 color = LightingPhysicallyBased(brdf, light, normal, view, highlightsOff);
#if (defined(_CLEARCOAT) || defined(_CLEARCOATMAP)) && !defined(_SPECULARHIGHLIGHTS_OFF)
    if (highlightsOff) return color;
    float3 arriving = LightingLambert(light.color * (light.distanceAttenuation * light.shadowAttenuation), light.direction, normal);
    color *= ClearCoatTransmission(coatMask, normal, view);
    color += arriving * (coatMask * kDielectricSpec.r * DirectBRDFSpecular(coat, normal, light.direction, view));
#endif
    return color;
}

struct LightingData {
    float3 giColor;
    float3 mainLightColor;
    float3 additionalLightsColor;
    float3 vertexLightingColor;
    float3 emissionColor;
};

LightingData CreateLightingData(InputData inputData, SurfaceData surface) {
    LightingData lighting = (LightingData)0;
    lighting.giColor = inputData.bakedGI;
    lighting.emissionColor = surface.emission;
    return lighting;
}

float3 CalculateLightingColor(LightingData lighting, float3 albedo) {
    float3 light = lighting.giColor + lighting.mainLightColor + lighting.additionalLightsColor + lighting.vertexLightingColor;
    return light * albedo + lighting.emissionColor;
}

float4 CalculateFinalColor(LightingData lighting, float alpha) { return float4(CalculateLightingColor(lighting, 1.0), alpha); }

float3 VertexLighting(float3 positionWS, float3 normal) {
    float3 color = 0.0;
#if defined(_ADDITIONAL_LIGHTS_VERTEX)
    for (int index = 0; index < GetAdditionalLightsCount(); index++) {
        Light light = GetAdditionalLight(index, positionWS);
        color += LightingLambert(light.color * light.distanceAttenuation, light.direction, normal);
    }
#endif
    return color;
}

AmbientOcclusionFactor CreateAmbientOcclusionFactor(InputData inputData, SurfaceData surface) {
    return CreateAmbientOcclusionFactor(inputData.normalizedScreenSpaceUV, surface.occlusion);
}

float4 UniversalFragmentPBR(InputData inputData, SurfaceData surface) {
    BRDFData brdf;
    InitializeBRDFData(surface, brdf);
    BRDFData coat = CreateClearCoatBRDFData(surface, brdf);
    float3 normal = inputData.normalWS, view = inputData.viewDirectionWS;
    AmbientOcclusionFactor occlusion = CreateAmbientOcclusionFactor(inputData, surface);
    float4 shadowMask = CalculateShadowMask(inputData);
    Light mainLight = GetMainLight(inputData, shadowMask, occlusion);
    MixRealtimeAndBakedGI(mainLight, normal, inputData.bakedGI);
    float3 color = GlobalIllumination(brdf, coat, surface.clearCoatMask, inputData.bakedGI, occlusion.indirectAmbientOcclusion, inputData.positionWS, normal, view);
    color += LightingPhysicallyBased(brdf, coat, mainLight, normal, view, surface.clearCoatMask, false);
#if defined(_ADDITIONAL_LIGHTS)
    for (int index = 0; index < GetAdditionalLightsCount(); index++)
        color += LightingPhysicallyBased(brdf, coat, GetAdditionalLight(index, inputData, shadowMask, occlusion), normal, view,
                                         surface.clearCoatMask, false);
#elif defined(_ADDITIONAL_LIGHTS_VERTEX)
    color += inputData.vertexLighting * brdf.diffuse;
#endif
    return float4(color + surface.emission, surface.alpha);
}

float4 UniversalFragmentPBR(InputData inputData, float3 albedo, float metallic, float3 specular, float smoothness, float occlusion,
                            float3 emission, float alpha) {
    SurfaceData surface = {albedo, specular, metallic, smoothness, float3(0.0, 0.0, 1.0), emission, occlusion, alpha, 0.0, 1.0};
    return UniversalFragmentPBR(inputData, surface);
}

float3 CalculateBlinnPhong(Light light, InputData inputData, SurfaceData surface) {
    float3 arriving = light.color * (light.distanceAttenuation * light.shadowAttenuation);
    float3 color = LightingLambert(arriving, light.direction, inputData.normalWS) * surface.albedo;
#if defined(_ALPHAPREMULTIPLY_ON)
    color *= surface.alpha;
#endif
#if defined(_SPECGLOSSMAP) || defined(_SPECULAR_COLOR)
    color += LightingSpecular(arriving, light.direction, inputData.normalWS, inputData.viewDirectionWS, float4(surface.specular, 1.0),
                              exp2(10.0 * surface.smoothness + 1.0));
#endif
    return color;
}

float4 UniversalFragmentBlinnPhong(InputData inputData, SurfaceData surface) {
    AmbientOcclusionFactor occlusion = CreateAmbientOcclusionFactor(inputData, surface);
    float4 shadowMask = CalculateShadowMask(inputData);
    Light mainLight = GetMainLight(inputData, shadowMask, occlusion);
    MixRealtimeAndBakedGI(mainLight, inputData.normalWS, inputData.bakedGI, occlusion);
    float3 color = inputData.bakedGI * surface.albedo + CalculateBlinnPhong(mainLight, inputData, surface);
#if defined(_ADDITIONAL_LIGHTS)
    for (int index = 0; index < GetAdditionalLightsCount(); index++)
        color += CalculateBlinnPhong(GetAdditionalLight(index, inputData, shadowMask, occlusion), inputData, surface);
#elif defined(_ADDITIONAL_LIGHTS_VERTEX)
    color += inputData.vertexLighting * surface.albedo;
#endif
    return float4(color + surface.emission, surface.alpha);
}

float4 UniversalFragmentBlinnPhong(InputData inputData, float3 diffuse, float4 specular, float smoothness, float3 emission, float alpha,
                                   float3 normalTS = float3(0.0, 0.0, 1.0)) {
    SurfaceData surface = {diffuse, specular.rgb, 0.0, smoothness, normalTS, emission, 1.0, alpha, 0.0, 1.0};
    return UniversalFragmentBlinnPhong(inputData, surface);
}

// Here fogCoord is z in view space.
float4 UniversalFragmentBakedLit(InputData inputData, SurfaceData surface) {
    float3 light = inputData.bakedGI * CreateAmbientOcclusionFactor(inputData, surface).indirectAmbientOcclusion;
    float fog = ComputeFogFactorZ0ToFar(max(-inputData.fogCoord - _ProjectionParams.y, 0.0));
    return float4(MixFog(light * surface.albedo + surface.emission, fog), surface.alpha);
}

float4 UniversalFragmentBakedLit(InputData inputData, float3 color, float alpha, float3 normalTS) {
    SurfaceData surface = {color, 0.0, 0.0, 0.0, 0.0, 1.0, normalTS, 0.0, 0.0, 0.0, 1.0, alpha, 0.0, 1.0};
    return UniversalFragmentBakedLit(inputData, surface);
}

float4 UniversalFragmentUnlit(InputData inputData, float3 color, float alpha) { return float4(color, alpha); }
float4 UniversalFragmentUnlit(InputData inputData, SurfaceData surface) { return float4(surface.albedo + surface.emission, surface.alpha); }

#define SETUP_DEBUG_TEXTURE_DATA(inputData, uv, name)
