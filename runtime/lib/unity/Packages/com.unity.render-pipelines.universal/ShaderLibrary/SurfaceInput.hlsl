// The textures that URP's own materials share.
#define UNIVERSAL_INPUT_SURFACE_INCLUDED
#include "Core.hlsl"
#include "SurfaceData.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonMaterial.hlsl"

Texture2D _BaseMap;
SamplerState sampler_BaseMap;
float4 _BaseMap_TexelSize;
Texture2D _BumpMap;
SamplerState sampler_BumpMap;
Texture2D _EmissionMap;
SamplerState sampler_EmissionMap;

float Alpha(float albedoAlpha, float4 color, float cutoff) {
#if defined(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A) || defined(_GLOSSINESS_FROM_BASE_ALPHA)
    return AlphaDiscard(color.a, cutoff);
#else
    return AlphaDiscard(albedoAlpha * color.a, cutoff);
#endif
}

float4 SampleAlbedoAlpha(float2 uv, Texture2D map, SamplerState state) { return map.Sample(state, uv); }

float3 SampleNormal(float2 uv, Texture2D map, SamplerState state, float scale = 1.0) {
#if defined(_NORMALMAP)
    return UnpackNormalScale(map.Sample(state, uv), scale);
#else
    return float3(0.0, 0.0, 1.0);
#endif
}

float3 SampleEmission(float2 uv, float3 color, Texture2D map, SamplerState state) {
#if defined(_EMISSION)
    return map.Sample(state, uv).rgb * color;
#else
    return 0.0;
#endif
}
