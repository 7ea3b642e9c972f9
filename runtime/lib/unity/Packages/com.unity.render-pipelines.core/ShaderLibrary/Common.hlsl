// Types, constants, texture macros and arithmetic for the scriptable pipelines.
#define UNITY_COMMON_INCLUDED
#include "Internal/Platform.hlsl"
#include "Internal/Stereo.hlsl"

#define real float
#define real2 float2
#define real3 float3
#define real4 float4
#define real2x2 float2x2
#define real2x3 float2x3
#define real3x2 float3x2
#define real3x3 float3x3
#define real3x4 float3x4
#define real4x3 float4x3
#define real4x4 float4x4

#define PI 3.14159265358979323846
#define TWO_PI 6.28318530717958647693
#define FOUR_PI 12.5663706143591729538
#define INV_PI 0.31830988618379067154
#define INV_TWO_PI 0.15915494309189533577
#define INV_FOUR_PI 0.07957747154594766788
#define HALF_PI 1.57079632679489661923
#define INV_HALF_PI 0.63661977236758134308
#define LOG2_E 1.44269504088896340736
#define INV_SQRT2 0.70710678118654752440
#define FLT_EPS 5.960464478e-8
#define FLT_MIN 1.175494351e-38
#define FLT_MAX 3.402823466e+38
#define HALF_EPS 4.8828125e-4
#define HALF_MIN 6.103515625e-5
#define HALF_MIN_SQRT 0.0078125
#define HALF_MAX 65504.0
#define REAL_EPS FLT_EPS
#define REAL_MIN FLT_MIN
#define REAL_MAX FLT_MAX
#define UINT_MAX 0xFFFFFFFFu
#define INT_MAX 0x7FFFFFFF

#define ZERO_INITIALIZE(type, name) name = (type)0;
#define TRANSFORM_TEX(coordinates, name) ((coordinates).xy * name##_ST.xy + name##_ST.zw)
#define GET_TEXELSIZE_NAME(name) (name##_TexelSize)
#define VERTEXID_SEMANTIC SV_VertexID
#define INSTANCEID_SEMANTIC SV_InstanceID
#define FRONT_FACE_SEMANTIC SV_IsFrontFace
#define FRONT_FACE_TYPE bool
#define IS_FRONT_VFACE(facing, front, back) ((facing) ? (front) : (back))

#define SAMPLER(name) SamplerState name
#define SAMPLER_CMP(name) SamplerComparisonState name
#define RW_TEXTURE2D(type, name) RWTexture2D<type> name
#define RW_TEXTURE2D_ARRAY(type, name) RWTexture2DArray<type> name
#define RW_TEXTURE3D(type, name) RWTexture3D<type> name
#define LOAD_TEXTURE2D(name, at) name.Load(int3(at, 0))
#define LOAD_TEXTURE2D_LOD(name, at, level) name.Load(int3(at, level))
#define LOAD_TEXTURE2D_MSAA(name, at, sampleIndex) name.Load(at, sampleIndex)
#define LOAD_TEXTURE2D_ARRAY(name, at, layer) name.Load(int4(at, layer, 0))
#define LOAD_TEXTURE2D_ARRAY_LOD(name, at, layer, level) name.Load(int4(at, layer, level))
#define LOAD_TEXTURE3D(name, at) name.Load(int4(at, 0))
#define LOAD_TEXTURE3D_LOD(name, at, level) name.Load(int4(at, level))
#define GATHER_TEXTURE2D(name, state, at) name.Gather(state, at)
#define GATHER_RED_TEXTURE2D(name, state, at) name.GatherRed(state, at)
#define GATHER_GREEN_TEXTURE2D(name, state, at) name.GatherGreen(state, at)
#define GATHER_BLUE_TEXTURE2D(name, state, at) name.GatherBlue(state, at)
#define GATHER_ALPHA_TEXTURE2D(name, state, at) name.GatherAlpha(state, at)
#define SAMPLE_DEPTH_TEXTURE(name, state, at) name.Sample(state, at).r
#define SAMPLE_DEPTH_TEXTURE_LOD(name, state, at, level) name.SampleLevel(state, at, level).r
#define SAMPLE_TEXTURE2D_GRAD(name, state, at, alongX, alongY) name.SampleGrad(state, at, alongX, alongY)
#define SAMPLE_TEXTURE2D_ARRAY_GRAD(name, state, at, layer, alongX, alongY) name.SampleGrad(state, float3(at, layer), alongX, alongY)
#define CALCULATE_TEXTURE2D_LOD(name, state, at) name.CalculateLevelOfDetail(state, at)
#define TEXTURE2D_SHADOW(name) Texture2D name
#define TEXTURECUBE_SHADOW(name) TextureCube name
#define TEXTURE2D_SHADOW_PARAM(name, state) Texture2D name, SamplerComparisonState state
#define TEXTURE2D_SHADOW_ARGS(name, state) name, state
#define SAMPLE_TEXTURE2D_SHADOW(name, state, at) name.SampleCmpLevelZero(state, (at).xy, (at).z)
#define SAMPLE_TEXTURECUBE_SHADOW(name, state, at) name.SampleCmpLevelZero(state, (at).xyz, (at).w)

#define TEXTURE2D(name) Texture2D name
#define TEXTURE2D_FLOAT(name) Texture2D name
#define TEXTURE2D_HALF(name) Texture2D name
#define TEXTURE2D_PARAM(name, state) Texture2D name, SamplerState state
#define TEXTURE2D_ARGS(name, state) name, state
#define SAMPLE_TEXTURE2D(name, state, at) name.Sample(state, at)
#define SAMPLE_TEXTURE2D_LOD(name, state, at, level) name.SampleLevel(state, at, level)
#define SAMPLE_TEXTURE2D_BIAS(name, state, at, bias) name.SampleBias(state, at, bias)

#define TEXTURE2D_ARRAY(name) Texture2DArray name
#define TEXTURE2D_ARRAY_FLOAT(name) Texture2DArray name
#define TEXTURE2D_ARRAY_HALF(name) Texture2DArray name
#define TEXTURE2D_ARRAY_PARAM(name, state) Texture2DArray name, SamplerState state
#define TEXTURE2D_ARRAY_ARGS(name, state) name, state
#define SAMPLE_TEXTURE2D_ARRAY(name, state, at, layer) name.Sample(state, float3(at, layer))
#define SAMPLE_TEXTURE2D_ARRAY_LOD(name, state, at, layer, level) name.SampleLevel(state, float3(at, layer), level)
#define SAMPLE_TEXTURE2D_ARRAY_BIAS(name, state, at, layer, bias) name.SampleBias(state, float3(at, layer), bias)

#define TEXTURE3D(name) Texture3D name
#define TEXTURE3D_FLOAT(name) Texture3D name
#define TEXTURE3D_HALF(name) Texture3D name
#define TEXTURE3D_PARAM(name, state) Texture3D name, SamplerState state
#define TEXTURE3D_ARGS(name, state) name, state
#define SAMPLE_TEXTURE3D(name, state, at) name.Sample(state, at)
#define SAMPLE_TEXTURE3D_LOD(name, state, at, level) name.SampleLevel(state, at, level)
#define SAMPLE_TEXTURE3D_BIAS(name, state, at, bias) name.SampleBias(state, at, bias)

#define TEXTURECUBE(name) TextureCube name
#define TEXTURECUBE_FLOAT(name) TextureCube name
#define TEXTURECUBE_HALF(name) TextureCube name
#define TEXTURECUBE_PARAM(name, state) TextureCube name, SamplerState state
#define TEXTURECUBE_ARGS(name, state) name, state
#define SAMPLE_TEXTURECUBE(name, state, at) name.Sample(state, at)
#define SAMPLE_TEXTURECUBE_LOD(name, state, at, level) name.SampleLevel(state, at, level)
#define SAMPLE_TEXTURECUBE_BIAS(name, state, at, bias) name.SampleBias(state, at, bias)

#define TEXTURECUBE_ARRAY(name) TextureCubeArray name
#define TEXTURECUBE_ARRAY_FLOAT(name) TextureCubeArray name
#define TEXTURECUBE_ARRAY_HALF(name) TextureCubeArray name
#define TEXTURECUBE_ARRAY_PARAM(name, state) TextureCubeArray name, SamplerState state
#define TEXTURECUBE_ARRAY_ARGS(name, state) name, state
#define SAMPLE_TEXTURECUBE_ARRAY(name, state, at, layer) name.Sample(state, float4(at, layer))
#define SAMPLE_TEXTURECUBE_ARRAY_LOD(name, state, at, layer, level) name.SampleLevel(state, float4(at, layer), level)
#define SAMPLE_TEXTURECUBE_ARRAY_BIAS(name, state, at, layer, bias) name.SampleBias(state, float4(at, layer), bias)

float Min3(float a, float b, float c) { return min(min(a, b), c); }
float2 Min3(float2 a, float2 b, float2 c) { return min(min(a, b), c); }
float3 Min3(float3 a, float3 b, float3 c) { return min(min(a, b), c); }
float4 Min3(float4 a, float4 b, float4 c) { return min(min(a, b), c); }
float Max3(float a, float b, float c) { return max(max(a, b), c); }
float2 Max3(float2 a, float2 b, float2 c) { return max(max(a, b), c); }
float3 Max3(float3 a, float3 b, float3 c) { return max(max(a, b), c); }
float4 Max3(float4 a, float4 b, float4 c) { return max(max(a, b), c); }
float Sq(float x) { return x * x; }
float2 Sq(float2 x) { return x * x; }
float3 Sq(float3 x) { return x * x; }
float4 Sq(float4 x) { return x * x; }
float PositivePow(float base, float power) { return pow(abs(base), power); }
float2 PositivePow(float2 base, float2 power) { return pow(abs(base), power); }
float3 PositivePow(float3 base, float3 power) { return pow(abs(base), power); }
float4 PositivePow(float4 base, float4 power) { return pow(abs(base), power); }
float SafePositivePow(float base, float power) { return pow(max(abs(base), FLT_EPS), power); }
float2 SafePositivePow(float2 base, float2 power) { return pow(max(abs(base), FLT_EPS), power); }
float3 SafePositivePow(float3 base, float3 power) { return pow(max(abs(base), FLT_EPS), power); }
float4 SafePositivePow(float4 base, float4 power) { return pow(max(abs(base), FLT_EPS), power); }

float DegToRad(float angle) { return radians(angle); }
float RadToDeg(float angle) { return degrees(angle); }
float Pow4(float x) { return x * x * x * x; }
float Length2(float3 v) { return dot(v, v); }
float FastSign(float x) { return x < 0.0 ? -1.0 : 1.0; }
float CopySign(float size, float source) { return source < 0.0 ? -abs(size) : abs(size); }
float SafeSqrt(float x) { return sqrt(max(x, 0.0)); }
float SafeDiv(float a, float b) { return a != b ? a / b : 1.0; }
float SinFromCos(float cosine) { return sqrt(saturate(1.0 - cosine * cosine)); }
float Smoothstep01(float x) { return x * x * (3.0 - 2.0 * x); }
float Remap01(float x, float scale, float offset) { return saturate(x * scale - offset); }
float RangeRemap(float low, float high, float x) { return saturate((x - low) / (high - low)); }
float Remap(float low, float high, float newLow, float newHigh, float x) {
    return lerp(newLow, newHigh, (x - low) / (high - low));
}
float3 SafeNormalize(float3 v) { return v * rsqrt(max(dot(v, v), FLT_MIN)); }
float3 Orthonormalize(float3 tangent, float3 normal) { return normalize(tangent - dot(tangent, normal) * normal); }
bool IsNaN(float x) { return (asuint(x) & 0x7FFFFFFFu) > 0x7F800000u; }
bool IsPower2(uint x) { return (x & (x - 1u)) == 0u; }

float Linear01Depth(float depth, float4 zBuffer) { return 1.0 / (zBuffer.x * depth + zBuffer.y); }
float Linear01DepthFromNear(float depth, float4 zBuffer) { return 1.0 / (zBuffer.x + zBuffer.y / depth); }
float LinearEyeDepth(float depth, float4 zBuffer) { return 1.0 / (zBuffer.z * depth + zBuffer.w); }
float LinearEyeDepth(float3 position, float4x4 view) { return abs(mul(view, float4(position, 1.0)).z); }

// These take the projection to be flipped, as Unity's is when it draws into a texture.
float4 ComputeClipSpacePosition(float2 uv, float depth) { return float4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, depth, 1.0); }
float4 ComputeClipSpacePosition(float3 position, float4x4 transform) { return mul(transform, float4(position, 1.0)); }

float3 ComputeNormalizedDeviceCoordinatesWithZ(float3 position, float4x4 transform) {
    float4 clipPosition = ComputeClipSpacePosition(position, transform);
    return clipPosition.xyz / clipPosition.w * float3(0.5, -0.5, 1.0) + float3(0.5, 0.5, 0.0);
}

float2 ComputeNormalizedDeviceCoordinates(float3 position, float4x4 transform) {
    return ComputeNormalizedDeviceCoordinatesWithZ(position, transform).xy;
}

float3 ComputeWorldSpacePosition(float4 clipPosition, float4x4 inverse) {
    float4 position = mul(inverse, clipPosition);
    return position.xyz / position.w;
}

float3 ComputeWorldSpacePosition(float2 uv, float depth, float4x4 inverse) {
    return ComputeWorldSpacePosition(ComputeClipSpacePosition(uv, depth), inverse);
}

float3 ComputeViewSpacePosition(float2 uv, float depth, float4x4 inverse) {
    return ComputeWorldSpacePosition(uv, depth, inverse) * float3(1.0, 1.0, -1.0);
}

float2 GetFullScreenTriangleTexCoord(uint vertex) { return float2((vertex << 1) & 2, 1.0 - (vertex & 2)); }
float4 GetFullScreenTriangleVertexPosition(uint vertex, float z = UNITY_NEAR_CLIP_VALUE) {
    return float4(float2((vertex << 1) & 2, vertex & 2) * 2.0 - 1.0, z, 1.0);
}

float InterleavedGradientNoise(float2 pixel, int frame) {
    return frac(52.9829189 * frac(dot(pixel + frame * float2(2.083, 4.867), float2(0.06711056, 0.00583715))));
}
