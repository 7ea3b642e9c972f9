// The Standard and StandardSpecular lighting models of surface shaders.
#define UNITY_PBS_LIGHTING_INCLUDED
#include "UnityGlobalIllumination.cginc"
#include "UnityGBuffer.cginc"

struct SurfaceOutputStandard {
    float3 Albedo;
    float3 Normal;
    float3 Emission;
    float Metallic;
    float Smoothness;
    float Occlusion;
    float Alpha;
};

struct SurfaceOutputStandardSpecular {
    float3 Albedo;
    float3 Specular;
    float3 Normal;
    float3 Emission;
    float Smoothness;
    float Occlusion;
    float Alpha;
};

float4 LightingStandard(SurfaceOutputStandard s, float3 viewDir, UnityGI gi) {
    float3 specular;
    float oneMinusReflectivity, alpha;
    float3 diffuse = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, specular, oneMinusReflectivity);
    diffuse = PreMultiplyAlpha(diffuse, s.Alpha, oneMinusReflectivity, alpha);
    float4 color = UNITY_BRDF_PBS(diffuse, specular, oneMinusReflectivity, s.Smoothness, normalize(s.Normal), viewDir, gi.light, gi.indirect);
    return float4(color.rgb, alpha);
}

float4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 viewDir, UnityGI gi) {
    float oneMinusReflectivity, alpha;
    float3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, oneMinusReflectivity);
    diffuse = PreMultiplyAlpha(diffuse, s.Alpha, oneMinusReflectivity, alpha);
    float4 color = UNITY_BRDF_PBS(diffuse, s.Specular, oneMinusReflectivity, s.Smoothness, normalize(s.Normal), viewDir, gi.light, gi.indirect);
    return float4(color.rgb, alpha);
}

void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi) {
    gi = UnityGlobalIllumination(data, s.Occlusion, s.Smoothness, s.Normal);
}

void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput data, inout UnityGI gi) {
    gi = UnityGlobalIllumination(data, s.Occlusion, s.Smoothness, s.Normal);
}

#define UNITY_GI(gi, s, data) gi = UnityGlobalIllumination(data, s.Occlusion, s.Smoothness, s.Normal)
#define UNITY_GLOSSY_ENV_FROM_SURFACE(name, s, data) \
    Unity_GlossyEnvironmentData name = UnityGlossyEnvironmentSetup(s.Smoothness, data.worldViewDir, s.Normal, 0.0);

// Fills the G-buffer, and gives the emission with the indirect light.
float4 StoreDeferred(UnityStandardData data, float oneMinusReflectivity, float3 emission, float3 viewDir, UnityGI gi,
                     out float4 buffer0, out float4 buffer1, out float4 buffer2) {
    UnityStandardDataToGbuffer(data, buffer0, buffer1, buffer2);
    float4 color = UNITY_BRDF_PBS(data.diffuseColor, data.specularColor, oneMinusReflectivity, data.smoothness,
                                  data.normalWorld, viewDir, gi.light, gi.indirect);
    return float4(emission + color.rgb, 1.0);
}

float4 LightingStandard_Deferred(SurfaceOutputStandard s, float3 viewDir, UnityGI gi, out float4 buffer0,
                                 out float4 buffer1, out float4 buffer2) {
    float3 specular;
    float oneMinusReflectivity;
    float3 diffuse = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, specular, oneMinusReflectivity);
    UnityStandardData data = {diffuse, s.Occlusion, specular, s.Smoothness, s.Normal};
    return StoreDeferred(data, oneMinusReflectivity, s.Emission, viewDir, gi, buffer0, buffer1, buffer2);
}

float4 LightingStandardSpecular_Deferred(SurfaceOutputStandardSpecular s, float3 viewDir, UnityGI gi, out float4 buffer0,
                                         out float4 buffer1, out float4 buffer2) {
    float oneMinusReflectivity;
    float3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, oneMinusReflectivity);
    UnityStandardData data = {diffuse, s.Occlusion, s.Specular, s.Smoothness, s.Normal};
    return StoreDeferred(data, oneMinusReflectivity, s.Emission, viewDir, gi, buffer0, buffer1, buffer2);
}
