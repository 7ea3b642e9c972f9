// Roughness, blending of normals, and the terms of microfacet reflectance.
#define UNITY_COMMON_MATERIAL_INCLUDED
#define DEFAULT_SPECULAR_VALUE 0.04

float PerceptualRoughnessToRoughness(float perceptual) { return perceptual * perceptual; }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float RoughnessToPerceptualSmoothness(float roughness) { return 1.0 - sqrt(roughness); }
float PerceptualSmoothnessToRoughness(float smoothness) { return (1.0 - smoothness) * (1.0 - smoothness); }
float PerceptualSmoothnessToPerceptualRoughness(float smoothness) { return 1.0 - smoothness; }
float PerceptualRoughnessToPerceptualSmoothness(float perceptual) { return 1.0 - perceptual; }
float ClampNdotV(float nv) { return max(nv, 1e-4); }
float LerpWhiteTo(float value, float amount) { return lerp(1.0, value, amount); }
float3 LerpWhiteTo(float3 color, float amount) { return lerp(1.0, color, amount); }
float3 ComputeDiffuseColor(float3 color, float metallic) { return color * (1.0 - metallic); }
float3 ComputeFresnel0(float3 color, float metallic, float dielectric) { return lerp(dielectric, color, metallic); }
float3 BlendNormal(float3 a, float3 b) { return normalize(float3(a.xy * b.z + b.xy * a.z, a.z * b.z)); }

float3 BlendNormalRNM(float3 base, float3 detail) {
    float3 lifted = base + float3(0.0, 0.0, 1.0), mirrored = float3(-detail.xy, detail.z);
    return lifted / lifted.z * dot(lifted, mirrored) - mirrored;
}

float F_Schlick(float facing, float grazing, float cosine) { return lerp(facing, grazing, Pow4(1.0 - cosine) * (1.0 - cosine)); }
float3 F_Schlick(float3 facing, float grazing, float cosine) { return lerp(facing, grazing, Pow4(1.0 - cosine) * (1.0 - cosine)); }
float F_Schlick(float facing, float cosine) { return F_Schlick(facing, 1.0, cosine); }
float3 F_Schlick(float3 facing, float cosine) { return F_Schlick(facing, 1.0, cosine); }
float D_GGXNoPI(float nh, float roughness) { return SafeDiv(Sq(roughness), Sq(nh * nh * (Sq(roughness) - 1.0) + 1.0)); }
float D_GGX(float nh, float roughness) { return INV_PI * D_GGXNoPI(nh, roughness); }

float V_SmithJointGGX(float nl, float nv, float roughness) {
    float masking = nl * sqrt(lerp(nv * nv, 1.0, Sq(roughness))), shadowing = nv * sqrt(lerp(nl * nl, 1.0, Sq(roughness)));
    return 0.5 / max(masking + shadowing, FLT_MIN);
}

float DV_SmithJointGGX(float nh, float nl, float nv, float roughness) { return D_GGX(nh, roughness) * V_SmithJointGGX(nl, nv, roughness); }
float3 ShiftTangent(float3 tangent, float3 normal, float shift) { return normalize(tangent + normal * shift); }

float3 D_KajiyaKay(float3 tangent, float3 halfway, float power) {
    float along = dot(tangent, halfway);
    return saturate(along + 1.0) * (power + 2.0) * INV_TWO_PI * PositivePow(saturate(1.0 - along * along), 0.5 * power);
}

float Lambert() { return INV_PI; }
float LambertNoPI() { return 1.0; }
float ClampRoughnessForAnalyticalLights(float roughness) { return max(roughness, 1.0 / 1024.0); }
float ComputeWrappedDiffuseLighting(float nl, float wrap) { return saturate((nl + wrap) / Sq(1.0 + wrap)); }
float IorToFresnel0(float inside, float outside = 1.0) { return Sq((inside - outside) / (inside + outside)); }

// A base layer's reflectance under a coat whose index of refraction is 1.5.
float3 ConvertF0ForAirInterfaceToF0ForClearCoat15(float3 facing) {
    float3 amplitude = sqrt(saturate(facing));
    return Sq((5.0 * amplitude - 1.0) / (5.0 - amplitude));
}

float DisneyDiffuseNoPI(float nv, float nl, float lv, float perceptualRoughness) {
    float grazing = 0.5 + perceptualRoughness * (1.0 + lv);
    return F_Schlick(1.0, grazing, nl) * F_Schlick(1.0, grazing, nv) / 1.03571;
}

float DisneyDiffuse(float nv, float nl, float lv, float perceptualRoughness) {
    return INV_PI * DisneyDiffuseNoPI(nv, nl, lv, perceptualRoughness);
}

#define CLEAR_COAT_IOR 1.5
#define CLEAR_COAT_IETA (1.0 / CLEAR_COAT_IOR)
#define CLEAR_COAT_F0 0.04
