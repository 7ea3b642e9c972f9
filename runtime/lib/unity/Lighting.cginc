// The Lambert and BlinnPhong lighting models of surface shaders.
#define LIGHTING_INCLUDED
#include "UnityPBSLighting.cginc"

#define UNITY_LIGHT_FUNCTION_APPLY_INDIRECT

struct SurfaceOutput {
    float3 Albedo;
    float3 Normal;
    float3 Emission;
    float Specular;
    float Gloss;
    float Alpha;
};

float4 UnityLambertLight(SurfaceOutput s, UnityLight light) {
    return float4(s.Albedo * light.color * max(dot(s.Normal, light.dir), 0.0), s.Alpha);
}

float4 UnityBlinnPhongLight(SurfaceOutput s, float3 viewDir, UnityLight light) {
    float alignment = max(dot(s.Normal, normalize(light.dir + viewDir)), 1e-6);
    float highlight = pow(alignment, s.Specular * 128.0) * s.Gloss;
    return UnityLambertLight(s, light) + float4(light.color * _SpecColor.rgb * highlight, 0.0);
}

float4 LightingLambert(SurfaceOutput s, UnityGI gi) {
    return UnityLambertLight(s, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0.0);
}

float4 LightingBlinnPhong(SurfaceOutput s, float3 viewDir, UnityGI gi) {
    return UnityBlinnPhongLight(s, viewDir, gi.light) + float4(s.Albedo * gi.indirect.diffuse, 0.0);
}

void LightingLambert_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1.0, s.Normal); }
void LightingBlinnPhong_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1.0, s.Normal); }
