// The Standard shader's reflectance: Disney's diffuse, GGX, Smith's joint visibility and Schlick's Fresnel.
#define UNITY_STANDARD_BRDF_INCLUDED
#include "UnityCG.cginc"
#include "UnityLightingCommon.cginc"

float3 Unity_SafeNormalize(float3 direction) { return direction * rsqrt(max(dot(direction, direction), 0.001)); }
float PerceptualRoughnessToRoughness(float perceptual) { return perceptual * perceptual; }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float SmoothnessToPerceptualRoughness(float smoothness) { return 1.0 - smoothness; }
float SmoothnessToRoughness(float smoothness) { return (1.0 - smoothness) * (1.0 - smoothness); }
float DotClamped(float3 a, float3 b) { return SHADER_TARGET < 30 ? saturate(dot(a, b)) : max(dot(a, b), 0.0); }
#define LambertTerm DotClamped
#define BlinnTerm DotClamped

float Pow4(float x) { return x * x * x * x; }
float2 Pow4(float2 x) { return x * x * x * x; }
float3 Pow4(float3 x) { return x * x * x * x; }
float4 Pow4(float4 x) { return x * x * x * x; }
float Pow5(float x) { return x * x * x * x * x; }
float2 Pow5(float2 x) { return x * x * x * x * x; }
float3 Pow5(float3 x) { return x * x * x * x * x; }
float4 Pow5(float4 x) { return x * x * x * x * x; }

float3 FresnelLerp(float3 facing, float3 grazing, float cosine) { return lerp(facing, grazing, Pow5(1.0 - cosine)); }
float3 FresnelLerpFast(float3 facing, float3 grazing, float cosine) { return lerp(facing, grazing, Pow4(1.0 - cosine)); }
float3 FresnelTerm(float3 facing, float cosine) { return FresnelLerp(facing, 1.0, cosine); }

float DisneyDiffuse(float nv, float nl, float lh, float perceptualRoughness) {
    float grazing = 2.0 * lh * lh * perceptualRoughness - 0.5;
    return (1.0 + grazing * Pow5(1.0 - nl)) * (1.0 + grazing * Pow5(1.0 - nv));
}

float SmithVisibilityTerm(float nl, float nv, float k) { return 1.0 / (lerp(nl, 1.0, k) * lerp(nv, 1.0, k) + 1e-5); }
float SmithBeckmannVisibilityTerm(float nl, float nv, float roughness) {
    return SmithVisibilityTerm(nl, nv, roughness * 0.797884561) * 0.25;
}
float SmithJointGGXVisibilityTerm(float nl, float nv, float roughness) {
    return 0.5 / (nl * lerp(nv, 1.0, roughness) + nv * lerp(nl, 1.0, roughness) + 1e-5);
}

float GGXTerm(float nh, float roughness) {
    float squared = roughness * roughness, spread = nh * nh * (squared - 1.0) + 1.0;
    return UNITY_INV_PI * squared / (spread * spread + 1e-7);
}

float PerceptualRoughnessToSpecPower(float perceptual) { return max(2.0 / max(Pow4(perceptual), 1e-4) - 2.0, 1e-4); }
float NDFBlinnPhongNormalizedTerm(float nh, float power) { return pow(nh, power) * (power + 2.0) * UNITY_INV_TWO_PI; }

float4 BRDF1_Unity_PBS(float3 diffuse, float3 specular, float oneMinusReflectivity, float smoothness, float3 normal,
                       float3 view, UnityLight light, UnityIndirect indirect) {
    float perceptualRoughness = 1.0 - smoothness;
    float roughness = max(perceptualRoughness * perceptualRoughness, 0.002);
    float3 halfway = Unity_SafeNormalize(light.dir + view);
    float nv = abs(dot(normal, view)), nl = saturate(dot(normal, light.dir));
    float nh = saturate(dot(normal, halfway)), lh = saturate(dot(light.dir, halfway));

    float highlight = SmithJointGGXVisibilityTerm(nl, nv, roughness) * GGXTerm(nh, roughness) * UNITY_PI;
#if defined(UNITY_COLORSPACE_GAMMA)
    highlight = sqrt(max(highlight, 1e-4));
    float reduction = 1.0 - 0.28 * roughness * perceptualRoughness;
#else
    float reduction = 1.0 / (roughness * roughness + 1.0);
#endif
#if defined(_SPECULARHIGHLIGHTS_OFF)
    highlight = 0.0;
#endif
    if (!any(specular)) highlight = 0.0;

    float3 direct = diffuse * DisneyDiffuse(nv, nl, lh, perceptualRoughness) + highlight * FresnelTerm(specular, lh);
    float3 mirrored = reduction * FresnelLerp(specular, saturate(smoothness + 1.0 - oneMinusReflectivity), nv);
    return float4(direct * light.color * nl + diffuse * indirect.diffuse + mirrored * indirect.specular, 1.0);
}

#define UNITY_BRDF_PBS BRDF1_Unity_PBS

struct Unity_GlossyEnvironmentData {
    float roughness;
    float3 reflUVW;
};

Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(float smoothness, float3 view, float3 normal, float3 fresnel0) {
    Unity_GlossyEnvironmentData data;
    data.roughness = 1.0 - smoothness;
    data.reflUVW = reflect(-view, normal);
    return data;
}

float perceptualRoughnessToMipmapLevel(float perceptual) { return perceptual * UNITY_SPECCUBE_LOD_STEPS; }

float3 Unity_GlossyEnvironment(TextureCube probe, SamplerState probeSampler, float4 decoding, Unity_GlossyEnvironmentData data) {
    float level = perceptualRoughnessToMipmapLevel(data.roughness * (1.7 - 0.7 * data.roughness));
    return DecodeHDR(probe.SampleLevel(probeSampler, data.reflUVW, level), decoding);
}
