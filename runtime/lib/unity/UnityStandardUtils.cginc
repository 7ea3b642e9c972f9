// Material arithmetic for physically based shading.
#define UNITY_STANDARD_UTILS_INCLUDED
#include "UnityCG.cginc"

float SpecularStrength(float3 specular) { return max(specular.r, max(specular.g, specular.b)); }
float OneMinusReflectivityFromMetallic(float metallic) { return unity_ColorSpaceDielectricSpec.a * (1.0 - metallic); }

float3 EnergyConservationBetweenDiffuseAndSpecular(float3 albedo, float3 specular, out float oneMinusReflectivity) {
    oneMinusReflectivity = 1.0 - SpecularStrength(specular);
    return albedo * oneMinusReflectivity;
}

float3 DiffuseAndSpecularFromMetallic(float3 albedo, float metallic, out float3 specular, out float oneMinusReflectivity) {
    specular = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
    oneMinusReflectivity = OneMinusReflectivityFromMetallic(metallic);
    return albedo * oneMinusReflectivity;
}

// What a transparent surface reflects does not pass through it.
float3 PreMultiplyAlpha(float3 diffuse, float alpha, float oneMinusReflectivity, out float outputAlpha) {
#if defined(_ALPHAPREMULTIPLY_ON)
    outputAlpha = lerp(1.0, alpha, oneMinusReflectivity);
    return diffuse * alpha;
#else
    outputAlpha = alpha;
    return diffuse;
#endif
}

#define ParallaxOffset1Step ParallaxOffset
#define UnpackScaleNormal UnpackNormalWithScale
#define UnpackScaleNormalRGorAG UnpackNormalWithScale
float LerpOneTo(float value, float amount) { return lerp(1.0, value, amount); }
float3 LerpWhiteTo(float3 color, float amount) { return lerp(1.0, color, amount); }
float3 BlendNormals(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }

float3x3 CreateTangentToWorldPerVertex(float3 normal, float3 tangent, float handedness) {
    return float3x3(tangent, cross(normal, tangent) * (handedness * unity_WorldTransformParams.w), normal);
}

// The quadratic band of the probes goes by the vertex's normal. Below shader model 3 all of them do.
float3 ShadeSHPerVertex(float3 normal, float3 ambient) {
#if SHADER_TARGET < 30
    return ambient + max(ShadeSH9(float4(normal, 1.0)), 0.0);
#elif defined(UNITY_COLORSPACE_GAMMA)
    return GammaToLinearSpace(ambient) + ProbeQuadraticBand(normal);
#else
    return ambient + ProbeQuadraticBand(normal);
#endif
}

float3 ShadeSHPerPixel(float3 normal, float3 ambient, float3 position) {
#if SHADER_TARGET < 30
    return ambient;
#else
    return ProbeInColorSpace(max(ambient + ProbeLinearBands(float4(normal, 1.0)), 0.0));
#endif
}
