// The pass that tells the lightmapper a surface's albedo and emission.
#define UNITY_META_PASS_INCLUDED

bool4 unity_MetaVertexControl;
bool4 unity_MetaFragmentControl;
float unity_OneOverOutputBoost;
float unity_MaxOutputValue;

struct UnityMetaInput {
    float3 Albedo;
    float3 Emission;
    float3 SpecularColor;
};

float4 UnityMetaVertexPosition(float4 vertex, float2 bakedUV, float2 dynamicUV, float4 bakedTiling, float4 dynamicTiling) {
    if (unity_MetaVertexControl.x) vertex.xy = bakedUV * bakedTiling.xy + bakedTiling.zw;
    if (unity_MetaVertexControl.y) vertex.xy = dynamicUV * dynamicTiling.xy + dynamicTiling.zw;
    if (any(unity_MetaVertexControl.xy)) vertex.z = vertex.z > 0.0 ? 1e-4 : 0.0;
    return mul(unity_MatrixVP, float4(vertex.xyz, 1.0));
}

float4 UnityMetaFragment(UnityMetaInput surface) {
    if (unity_MetaFragmentControl.y) return float4(surface.Emission, 1.0);
    if (!unity_MetaFragmentControl.x) return 0.0;
    return float4(clamp(pow(abs(surface.Albedo), saturate(unity_OneOverOutputBoost)), 0.0, unity_MaxOutputValue), 1.0);
}
