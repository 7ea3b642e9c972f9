// The engine's inputs that both pipelines have. Each becomes a uniform only if it is used.
#include "Platform.hlsl"
#include "Stereo.hlsl"
#include "Instancing.hlsl"
#include "Frame.hlsl"

float4 unity_CameraWorldClipPlanes[6];
float4x4 unity_CameraProjection;
float4x4 unity_CameraInvProjection;
float4x4 unity_WorldToCamera;
float4x4 unity_CameraToWorld;

float4 unity_LODFade;
float4 unity_WorldTransformParams;
float4 unity_RenderingLayer;
float4x4 glstate_matrix_projection;
float4x4 unity_MatrixV;
float4x4 unity_MatrixInvV;
float4x4 unity_MatrixInvP;
float4x4 unity_MatrixVP;
float4x4 unity_MatrixInvVP;

#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P glstate_matrix_projection
#define UNITY_MATRIX_I_P unity_MatrixInvP
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_I_VP unity_MatrixInvVP
#define UNITY_MATRIX_MV mul(unity_MatrixV, unity_ObjectToWorld)
#define UNITY_MATRIX_MVP mul(unity_MatrixVP, unity_ObjectToWorld)
#define UNITY_MATRIX_T_MV transpose(UNITY_MATRIX_MV)
#define UNITY_MATRIX_IT_MV transpose(mul(unity_WorldToObject, unity_MatrixInvV))

float4 glstate_lightmodel_ambient;
float4 unity_AmbientSky;
float4 unity_AmbientEquator;
float4 unity_AmbientGround;
float4 unity_IndirectSpecColor;
float4 unity_ShadowColor;
float4 unity_FogColor;
float4 unity_FogParams;
#define UNITY_LIGHTMODEL_AMBIENT (glstate_lightmodel_ambient * 2)

float4 unity_LightColor[8];
float4 unity_LightPosition[8];
float4 unity_LightAtten[8];
float4 unity_SpotDirection[8];

float4 unity_SHAr;
float4 unity_SHAg;
float4 unity_SHAb;
float4 unity_SHBr;
float4 unity_SHBg;
float4 unity_SHBb;
float4 unity_SHC;
float4 unity_ProbesOcclusion;

// A subtractive lightmap holds the main light, and its real-time shadow is taken out of it.
#if defined(LIGHTMAP_ON) && (defined(_MIXED_LIGHTING_SUBTRACTIVE) || (defined(LIGHTMAP_SHADOW_MIXING) && !defined(SHADOWS_SHADOWMASK)))
#define SUBTRACTIVE_LIGHTMAP
#endif

Texture2D unity_Lightmap;
SamplerState samplerunity_Lightmap;
Texture2D unity_LightmapInd;
Texture2D unity_ShadowMask;
SamplerState samplerunity_ShadowMask;
Texture2D unity_DynamicLightmap;
SamplerState samplerunity_DynamicLightmap;
Texture2D unity_DynamicDirectionality;
float4 unity_LightmapST;
float4 unity_DynamicLightmapST;

TextureCube unity_SpecCube0;
SamplerState samplerunity_SpecCube0;
TextureCube unity_SpecCube1;
float4 unity_SpecCube0_HDR;
float4 unity_SpecCube0_BoxMax;
float4 unity_SpecCube0_BoxMin;
float4 unity_SpecCube0_ProbePosition;
float4 unity_SpecCube1_HDR;
float4 unity_SpecCube1_BoxMax;
float4 unity_SpecCube1_BoxMin;
float4 unity_SpecCube1_ProbePosition;

#define TRANSFORM_TEX(coordinates, name) ((coordinates).xy * name##_ST.xy + name##_ST.zw)

// Light probes: the constant and linear bands, and the quadratic band.
float3 ProbeLinearBands(float4 normal) {
    return float3(dot(unity_SHAr, normal), dot(unity_SHAg, normal), dot(unity_SHAb, normal));
}

float3 ProbeQuadraticBand(float3 normal) {
    float4 products = normal.xyzz * normal.yzzx;
    float3 light = float3(dot(unity_SHBr, products), dot(unity_SHBg, products), dot(unity_SHBb, products));
    return light + unity_SHC.rgb * (normal.x * normal.x - normal.y * normal.y);
}

float3 LightFromDirection(float3 light, float4 direction, float3 normal) {
    return light * (dot(normal, direction.xyz - 0.5) + 0.5) / max(direction.w, 1e-4);
}

// `blocked` is the light that the shadow keeps away, and `darkest` is what it leaves at the least.
float3 ShadowOnLightmap(float3 baked, float3 blocked, float3 darkest, float strength) {
    return min(baked, lerp(baked, max(baked - blocked, darkest), strength));
}

float4 ComputeScreenPos(float4 clipPosition) {
    float2 centered = float2(clipPosition.x, clipPosition.y * _ProjectionParams.x);
    return float4((centered + clipPosition.w) * 0.5, clipPosition.zw);
}

// Where a ray from inside a reflection probe's box leaves it, as seen from the probe.
float3 BoxProjectedCubemapDirection(float3 direction, float3 position, float4 probe, float4 boxMin, float4 boxMax) {
    if (probe.w <= 0.0) return direction;
    float3 ray = normalize(direction);
    float3 exits = ((ray > 0.0 ? boxMax.xyz : boxMin.xyz) - position) / ray;
    return position - probe.xyz + ray * min(exits.x, min(exits.y, exits.z));
}

#include "FogAndLights.hlsl"
