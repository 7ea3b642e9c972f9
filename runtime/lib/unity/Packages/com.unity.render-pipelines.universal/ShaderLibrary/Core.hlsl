// URP's inputs, vertex helpers, screen coordinates and fog.
#define UNIVERSAL_PIPELINE_CORE_INCLUDED
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Common.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Packing.hlsl"
#include "Internal/Engine.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/SpaceTransforms.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/GlobalSamplers.hlsl"

#define SHADER_LIBRARY_VERSION_MAJOR 14
#define SHADER_LIBRARY_VERSION_MINOR 0
#define VERSION_GREATER_EQUAL(major, minor) (14 > major || (14 == major && minor == 0))
#define VERSION_LOWER(major, minor) (!VERSION_GREATER_EQUAL(major, minor))
#define MAX_VISIBLE_LIGHTS 16
#define _FOG_FRAGMENT 1

#define TEXTURE2D_X TEXTURE2D
#define TEXTURE2D_X_FLOAT TEXTURE2D
#define TEXTURE2D_X_HALF TEXTURE2D
#define TEXTURE2D_X_PARAM TEXTURE2D_PARAM
#define TEXTURE2D_X_ARGS TEXTURE2D_ARGS
#define SAMPLE_TEXTURE2D_X SAMPLE_TEXTURE2D
#define SAMPLE_TEXTURE2D_X_LOD SAMPLE_TEXTURE2D_LOD
#define LOAD_TEXTURE2D_X LOAD_TEXTURE2D
#define LOAD_TEXTURE2D_X_LOD LOAD_TEXTURE2D_LOD
#define GATHER_TEXTURE2D_X GATHER_TEXTURE2D
#define GATHER_RED_TEXTURE2D_X GATHER_RED_TEXTURE2D

float4 _TimeParameters;
float4 _ScaledScreenParams;
float4 _ScreenSize;
float2 _GlobalMipBias;
float4 _MainLightPosition;
float4 _MainLightColor;
float4 _MainLightOcclusionProbes;
float4 _GlossyEnvironmentColor;
float4 _SubtractiveShadowColor;
float4 _AmbientOcclusionParam;
float4 _AdditionalLightsCount;
float4 _AdditionalLightsPosition[MAX_VISIBLE_LIGHTS];
float4 _AdditionalLightsColor[MAX_VISIBLE_LIGHTS];
float4 _AdditionalLightsAttenuation[MAX_VISIBLE_LIGHTS];
float4 _AdditionalLightsSpotDir[MAX_VISIBLE_LIGHTS];
float4 _AdditionalLightsOcclusionProbes[MAX_VISIBLE_LIGHTS];
float4 unity_LightData;
float4 unity_LightIndices[2];

struct InputData {
    float3 positionWS;
    float4 positionCS;
    float3 normalWS;
    float3 viewDirectionWS;
    float4 shadowCoord;
    float fogCoord;
    float3 vertexLighting;
    float3 bakedGI;
    float2 normalizedScreenSpaceUV;
    float4 shadowMask;
    float3x3 tangentToWorld;
};

struct VertexPositionInputs {
    float3 positionWS;
    float3 positionVS;
    float4 positionCS;
    float4 positionNDC;
};

struct VertexNormalInputs {
    float3 tangentWS;
    float3 bitangentWS;
    float3 normalWS;
};

VertexPositionInputs GetVertexPositionInputs(float3 positionOS) {
    VertexPositionInputs inputs;
    inputs.positionWS = TransformObjectToWorld(positionOS);
    inputs.positionVS = TransformWorldToView(inputs.positionWS);
    inputs.positionCS = TransformWorldToHClip(inputs.positionWS);
    inputs.positionNDC = ComputeScreenPos(inputs.positionCS);
    return inputs;
}

VertexNormalInputs GetVertexNormalInputs(float3 normalOS) {
    VertexNormalInputs inputs = {float3(1.0, 0.0, 0.0), float3(0.0, 1.0, 0.0), TransformObjectToWorldNormal(normalOS)};
    return inputs;
}

VertexNormalInputs GetVertexNormalInputs(float3 normalOS, float4 tangentOS) {
    VertexNormalInputs inputs;
    inputs.normalWS = TransformObjectToWorldNormal(normalOS);
    inputs.tangentWS = TransformObjectToWorldDir(tangentOS.xyz);
    inputs.bitangentWS = cross(inputs.normalWS, inputs.tangentWS) * (tangentOS.w * GetOddNegativeScale());
    return inputs;
}

float4 GetScaledScreenParams() { return _ScaledScreenParams; }
bool IsPerspectiveProjection() { return unity_OrthoParams.w == 0.0; }
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
float3 GetViewForwardDir() { return -unity_MatrixV[2].xyz; }
float3 GetWorldSpaceViewDir(float3 positionWS) {
    return IsPerspectiveProjection() ? _WorldSpaceCameraPos - positionWS : -GetViewForwardDir();
}
float3 GetWorldSpaceNormalizeViewDir(float3 positionWS) { return normalize(GetWorldSpaceViewDir(positionWS)); }
float3 GetObjectSpaceNormalizeViewDir(float3 positionOS) {
    return TransformWorldToObjectDir(GetWorldSpaceViewDir(TransformObjectToWorld(positionOS)));
}
float3 NormalizeNormalPerVertex(float3 normal) { return normalize(normal); }
float3 NormalizeNormalPerPixel(float3 normal) { return SafeNormalize(normal); }
uint GetMeshRenderingLayer() { return asuint(unity_RenderingLayer.x); }
bool IsMatchingLightLayer(uint lightLayers, uint meshLayers) { return (lightLayers & meshLayers) != 0u; }

// The same as ComputeScreenPos gives, after the division by w.
float2 GetNormalizedScreenSpaceUV(float2 pixel) {
    float2 uv = pixel / _ScaledScreenParams.xy;
    return float2(uv.x, _ProjectionParams.x > 0.0 ? 1.0 - uv.y : uv.y);
}
float2 GetNormalizedScreenSpaceUV(float4 positionCS) { return GetNormalizedScreenSpaceUV(positionCS.xy); }

float LinearDepthToEyeDepth(float depth) {
#if defined(UNITY_REVERSED_Z)
    depth = 1.0 - depth;
#endif
    return lerp(_ProjectionParams.y, _ProjectionParams.z, depth);
}

float AlphaDiscard(float alpha, float cutoff, float offset = 0.0) {
#if defined(_ALPHATEST_ON)
    clip(alpha - cutoff + offset);
#endif
    return alpha;
}

bool IsSurfaceTypeTransparent(float surfaceType) { return surfaceType == 1.0; }
bool IsSurfaceTypeOpaque(float surfaceType) { return surfaceType == 0.0; }
float OutputAlpha(float alpha, float transparent = 0.0) { return transparent != 0.0 ? alpha : 1.0; }

float3 AlphaModulate(float3 albedo, float alpha) {
#if defined(_ALPHAMODULATE_ON)
    return lerp(1.0, albedo, alpha);
#else
    return albedo;
#endif
}

// The fog factor is the part of the formula that is linear in depth, so a vertex stage can pass it on.
float ComputeFogFactorZ0ToFar(float depth) {
#if defined(FOG_LINEAR)
    return saturate(FogVisibility(depth, unity_FogParams));
#elif defined(FOG_EXP) || defined(FOG_EXP2)
    return unity_FogParams.x * depth;
#else
    return 0.0;
#endif
}

float ComputeFogFactor(float clipDepth) { return ComputeFogFactorZ0ToFar(UNITY_Z_0_FAR_FROM_CLIPSPACE(clipDepth)); }

float ComputeFogIntensity(float factor) {
#if defined(FOG_LINEAR)
    return factor;
#elif defined(FOG_EXP)
    return saturate(exp2(-factor));
#elif defined(FOG_EXP2)
    return saturate(exp2(-factor * factor));
#else
    return 0.0;
#endif
}

float InitializeInputDataFog(float4 positionWS, float vertexFactor) {
    return ComputeFogFactorZ0ToFar(max(-mul(unity_MatrixV, positionWS).z - _ProjectionParams.y, 0.0));
}

float3 MixFogColor(float3 color, float3 fog, float factor) {
#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
    return lerp(fog, color, ComputeFogIntensity(factor));
#else
    return color;
#endif
}

float3 MixFog(float3 color, float factor) { return MixFogColor(color, unity_FogColor.rgb, factor); }
