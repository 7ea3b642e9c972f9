// The built-in pipeline's lights and shadows.
#define UNITY_SHADER_VARIABLES_INCLUDED
#include "HLSLSupport.cginc"
#include "Internal/Engine.hlsl"

#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
#define USING_DIRECTIONAL_LIGHT
#define USING_LIGHT_MULTI_COMPILE
#elif defined(POINT) || defined(SPOT) || defined(POINT_COOKIE)
#define USING_LIGHT_MULTI_COMPILE
#endif

float4 _WorldSpaceLightPos0;
float4 _LightPositionRange;
float4 _LightProjectionParams;
float4 unity_4LightPosX0;
float4 unity_4LightPosY0;
float4 unity_4LightPosZ0;
float4 unity_4LightAtten0;
float4 unity_OcclusionMaskSelector;
float4 unity_Lightmap_HDR;
float4 unity_DynamicLightmap_HDR;

float4 unity_ShadowSplitSpheres[4];
float4 unity_ShadowSplitSqRadii;
float4 unity_LightShadowBias;
float4 _LightSplitsNear;
float4 _LightSplitsFar;
float4x4 unity_WorldToShadow[4];
float4 _LightShadowData;
float4 unity_ShadowFadeCenterAndType;

#define unity_MatrixMVP UNITY_MATRIX_MVP
#define unity_MatrixMV UNITY_MATRIX_MV
#define unity_MatrixITMV UNITY_MATRIX_IT_MV

float4 UnityObjectToClipPos(float3 position) {
    return mul(unity_MatrixVP, mul(unity_ObjectToWorld, float4(position, 1.0)));
}

float4 UnityObjectToClipPos(float4 position) { return UnityObjectToClipPos(position.xyz); }
