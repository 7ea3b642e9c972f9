// The vertex stage and the inputs of an effect for the Post Processing package.
#define UNITY_POSTFX_STDLIB
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Common.hlsl"
#include "Internal/Frame.hlsl"

#define EPSILON 1.0e-4
#define TEXTURE2D_SAMPLER2D(name, state) Texture2D name; SamplerState state
#define SCREENSPACE_TEXTURE TEXTURE2D
// This package has these two names the other way round.
#define TEXTURE2D_ARGS(name, state) Texture2D name, SamplerState state
#define TEXTURE2D_PARAM(name, state) name, state

float4x4 unity_CameraProjection;
float4x4 unity_WorldToCamera;
float4x4 unity_ObjectToWorld;
float4x4 unity_MatrixVP;

float Linear01Depth(float depth) {
    float scaled = depth * _ZBufferParams.x;
    return (1.0 - unity_OrthoParams.w * scaled) / ((1.0 - unity_OrthoParams.w) * scaled + _ZBufferParams.y);
}

float LinearEyeDepth(float depth) { return LinearEyeDepth(depth, _ZBufferParams); }
float2 TransformTriangleVertexToUV(float2 vertex) { return vertex * 0.5 + 0.5; }

float3 DecodeViewNormalStereo(float4 texel) {
    float2 projected = (texel.xy * 2.0 - 1.0) * 1.7777;
    return float3(projected, 1.0) * (2.0 / (dot(projected, projected) + 1.0)) - float3(0.0, 0.0, 1.0);
}

struct AttributesDefault {
    float3 vertex : POSITION;
};

struct VaryingsDefault {
    float4 vertex : SV_POSITION;
    float2 texcoord : TEXCOORD0;
    float2 texcoordStereo : TEXCOORD1;
};

VaryingsDefault VertDefault(AttributesDefault v) {
    float2 uv = TransformTriangleVertexToUV(v.vertex.xy * float2(1.0, -1.0));
    VaryingsDefault o = {float4(v.vertex.xy, 0.0, 1.0), uv, uv};
    return o;
}
