// URP's reflectance: Lambert's diffuse and a GGX highlight with a joint approximation of visibility and Fresnel.
#define UNIVERSAL_BRDF_INCLUDED
#include "SurfaceData.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonMaterial.hlsl"

#define kDielectricSpec float4(0.04, 0.04, 0.04, 0.96)
#define kDieletricSpec kDielectricSpec

struct BRDFData {
    float3 albedo;
    float3 diffuse;
    float3 specular;
    float reflectivity;
    float perceptualRoughness;
    float roughness;
    float roughness2;
    float grazingTerm;
    float normalizationTerm;
    float roughness2MinusOne;
};

float ReflectivitySpecular(float3 specular) { return Max3(specular.r, specular.g, specular.b); }
float OneMinusReflectivityMetallic(float metallic) { return kDielectricSpec.a * (1.0 - metallic); }

void SetRoughness(inout BRDFData brdf, float perceptualRoughness) {
    brdf.perceptualRoughness = perceptualRoughness;
    brdf.roughness = max(Sq(perceptualRoughness), HALF_MIN_SQRT);
    brdf.roughness2 = max(Sq(brdf.roughness), HALF_MIN);
    brdf.normalizationTerm = brdf.roughness * 4.0 + 2.0;
    brdf.roughness2MinusOne = brdf.roughness2 - 1.0;
}

void InitializeBRDFData(float3 albedo, float metallic, float3 specular, float smoothness, float alpha, out BRDFData brdf) {
    brdf = (BRDFData)0;
    brdf.albedo = albedo;
#if defined(_SPECULAR_SETUP)
    brdf.reflectivity = ReflectivitySpecular(specular);
    brdf.specular = specular;
#else
    brdf.reflectivity = 1.0 - OneMinusReflectivityMetallic(metallic);
    brdf.specular = lerp(kDielectricSpec.rgb, albedo, metallic);
#endif
    brdf.diffuse = albedo * (1.0 - brdf.reflectivity);
#if defined(_ALPHAPREMULTIPLY_ON)
    brdf.diffuse *= alpha;
#endif
    brdf.grazingTerm = saturate(smoothness + brdf.reflectivity);
    SetRoughness(brdf, 1.0 - smoothness);
}

// The coat refracts, which makes the base look rougher and reflect less.
BRDFData CreateClearCoatBRDFData(SurfaceData surface, inout BRDFData base) {
    BRDFData coat = (BRDFData)0;
#if defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
    coat.specular = kDielectricSpec.rgb;
    coat.reflectivity = kDielectricSpec.r;
    coat.grazingTerm = saturate(surface.clearCoatSmoothness + coat.reflectivity);
    SetRoughness(coat, 1.0 - surface.clearCoatSmoothness);
    float narrowing = Sq(lerp(1.0, 1.0 / 1.5, surface.clearCoatMask));
    SetRoughness(base, pow(base.roughness2 / lerp(base.roughness2, 1.0, narrowing), 0.25));
    base.specular = lerp(base.specular, ConvertF0ForAirInterfaceToF0ForClearCoat15(base.specular), surface.clearCoatMask);
#endif
    return coat;
}

// How much of the base is seen through the coat.
float ClearCoatTransmission(float mask, float3 normal, float3 view) {
    return 1.0 - mask * lerp(kDielectricSpec.r, 1.0, Pow4(1.0 - saturate(dot(normal, view))));
}

void InitializeBRDFData(SurfaceData surface, out BRDFData brdf) {
    InitializeBRDFData(surface.albedo, surface.metallic, surface.specular, surface.smoothness, surface.alpha, brdf);
}

float DirectBRDFSpecular(BRDFData brdf, float3 normal, float3 toLight, float3 view) {
    float3 halfway = SafeNormalize(toLight + view);
    float spread = Sq(saturate(dot(normal, halfway))) * brdf.roughness2MinusOne + 1.00001;
    return brdf.roughness2 / (spread * spread * max(Sq(saturate(dot(toLight, halfway))), 0.1) * brdf.normalizationTerm);
}

float3 DirectBRDF(BRDFData brdf, float3 normal, float3 toLight, float3 view, bool highlightsOff = false) {
#if defined(_SPECULARHIGHLIGHTS_OFF)
    return brdf.diffuse;
#else
    return highlightsOff ? brdf.diffuse : brdf.diffuse + brdf.specular * DirectBRDFSpecular(brdf, normal, toLight, view);
#endif
}
#define DirectBDRF DirectBRDF

float3 EnvironmentBRDFSpecular(BRDFData brdf, float fresnel) {
    return lerp(brdf.specular, brdf.grazingTerm, fresnel) / (brdf.roughness2 + 1.0);
}

float3 EnvironmentBRDF(BRDFData brdf, float3 diffuse, float3 specular, float fresnel) {
    return diffuse * brdf.diffuse + specular * EnvironmentBRDFSpecular(brdf, fresnel);
}
