// The material of URP's Lit shader, without detail maps, parallax or a clear coat.
#include "../ShaderLibrary/SurfaceInput.hlsl"

float4 _BaseMap_ST;
float4 _BaseColor;
float4 _SpecColor;
float4 _EmissionColor;
float _Cutoff;
float _Smoothness;
float _Metallic;
float _BumpScale;
float _OcclusionStrength;
float _Surface;
Texture2D _OcclusionMap;
SamplerState sampler_OcclusionMap;
Texture2D _MetallicGlossMap;
SamplerState sampler_MetallicGlossMap;
Texture2D _SpecGlossMap;
SamplerState sampler_SpecGlossMap;

float4 SampleMetallicSpecGloss(float2 uv, float albedoAlpha) {
#if defined(_METALLICSPECGLOSSMAP) && defined(_SPECULAR_SETUP)
    float4 gloss = _SpecGlossMap.Sample(sampler_SpecGlossMap, uv);
#elif defined(_METALLICSPECGLOSSMAP)
    float4 gloss = _MetallicGlossMap.Sample(sampler_MetallicGlossMap, uv);
#elif defined(_SPECULAR_SETUP)
    float4 gloss = float4(_SpecColor.rgb, 1.0);
#else
    float4 gloss = float4(_Metallic.xxx, 1.0);
#endif
#if defined(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A)
    gloss.a = albedoAlpha;
#endif
    return float4(gloss.rgb, gloss.a * _Smoothness);
}

float SampleOcclusion(float2 uv) {
#if defined(_OCCLUSIONMAP)
    return lerp(1.0, _OcclusionMap.Sample(sampler_OcclusionMap, uv).g, _OcclusionStrength);
#else
    return 1.0;
#endif
}

void InitializeStandardLitSurfaceData(float2 uv, out SurfaceData surface) {
#if defined(_DETAIL_MULX2) || defined(_DETAIL_SCALED) || defined(_CLEARCOAT) || defined(_CLEARCOATMAP)
#error the stand-in for the Lit material of URP has no detail maps or clear coat; give the URP package with -I
#endif
    float4 base = _BaseMap.Sample(sampler_BaseMap, uv), gloss = SampleMetallicSpecGloss(uv, base.a);
    surface = (SurfaceData)0;
    surface.alpha = Alpha(base.a, _BaseColor, _Cutoff);
    surface.albedo = AlphaModulate(base.rgb * _BaseColor.rgb, surface.alpha);
#if defined(_SPECULAR_SETUP)
    surface.metallic = 1.0;
    surface.specular = gloss.rgb;
#else
    surface.metallic = gloss.r;
#endif
    surface.smoothness = gloss.a;
    surface.normalTS = SampleNormal(uv, _BumpMap, sampler_BumpMap, _BumpScale);
    surface.occlusion = SampleOcclusion(uv);
    surface.emission = SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
}
