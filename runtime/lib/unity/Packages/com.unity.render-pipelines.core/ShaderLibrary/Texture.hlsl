// A texture with its sampler, as Shader Graph passes them.
#define UNITY_TEXTURE_INCLUDED
#include "GlobalSamplers.hlsl"

struct UnitySamplerState {
    SamplerState samplerstate;
};

UnitySamplerState UnityBuildSamplerStateStruct(SamplerState state) {
    UnitySamplerState wrapped;
    wrapped.samplerstate = state;
    return wrapped;
}

struct UnityTexture2D {
    Texture2D tex;
    SamplerState samplerstate;
    float4 texelSize;
    float4 scaleTranslate;

    float2 GetTransformedUV(float2 uv) { return uv * scaleTranslate.xy + scaleTranslate.zw; }
    float4 Sample(SamplerState state, float2 uv) { return tex.Sample(state, uv); }
    float4 Sample(UnitySamplerState state, float2 uv) { return tex.Sample(state.samplerstate, uv); }
    float4 SampleLevel(SamplerState state, float2 uv, float level) { return tex.SampleLevel(state, uv, level); }
    float4 SampleLevel(UnitySamplerState state, float2 uv, float level) { return tex.SampleLevel(state.samplerstate, uv, level); }
};

UnityTexture2D UnityBuildTexture2DStructInternal(Texture2D image, SamplerState state, float4 texelSize, float4 tiling) {
    UnityTexture2D wrapped;
    wrapped.tex = image;
    wrapped.samplerstate = state;
    wrapped.texelSize = texelSize;
    wrapped.scaleTranslate = tiling;
    return wrapped;
}

#define UnityBuildTexture2DStruct(name) UnityBuildTexture2DStructInternal(name, sampler##name, name##_TexelSize, name##_ST)
#define UnityBuildTexture2DStructNoScale(name) \
    UnityBuildTexture2DStructInternal(name, sampler##name, name##_TexelSize, float4(1.0, 1.0, 0.0, 0.0))
