// What every CGPROGRAM sees.
#define UNITY_SHADER_VARIABLES_INCLUDED
#include "HLSLSupport.cginc"
#include "Internal/Engine.hlsl"

float4 _WorldSpaceLightPos0;
float4 _LightPositionRange;
float4 _LightProjectionParams;
float4 unity_4LightPosX0;
float4 unity_4LightPosY0;
float4 unity_4LightPosZ0;
float4 unity_4LightAtten0;
float4 unity_LightColor[8];
float4 unity_LightPosition[8];
float4 unity_LightAtten[8];
float4 unity_SpotDirection[8];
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

// Retired names, which Unity rewrites when it imports a shader.
#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject
#define _World2Shadow unity_WorldToShadow[0]
#define unity_World2Shadow unity_WorldToShadow
#define _LightMatrix0 unity_WorldToLight
#define _Projector unity_Projector
#define _ProjectorClip unity_ProjectorClip
#define _CameraToWorld unity_CameraToWorld
#define _WorldToCamera unity_WorldToCamera
#define unity_MatrixMVP UNITY_MATRIX_MVP
#define unity_MatrixMV UNITY_MATRIX_MV
#define unity_MatrixITMV UNITY_MATRIX_IT_MV
#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
#define UNITY_MATRIX_TEXTURE1 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE2 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE3 UNITY_MATRIX_TEXTURE0
static const float4 unity_Scale = float4(0, 0, 0, 1);

float4 UnityObjectToClipPos(float3 position) {
    return mul(unity_MatrixVP, mul(unity_ObjectToWorld, float4(position, 1.0)));
}

float4 UnityObjectToClipPos(float4 position) { return UnityObjectToClipPos(position.xyz); }
