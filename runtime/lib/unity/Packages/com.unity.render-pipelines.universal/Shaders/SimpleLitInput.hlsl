// The material of URP's Simple Lit shader.
#include "UnlitInput.hlsl"

float4 _SpecColor;
float4 _EmissionColor;
Texture2D _SpecGlossMap;
SamplerState sampler_SpecGlossMap;

float4 SampleSpecularSmoothness(float2 uv, float alpha, float4 color, Texture2D map, SamplerState state) {
#if defined(_SPECGLOSSMAP)
    float4 gloss = map.Sample(state, uv) * color;
#elif defined(_SPECULAR_COLOR)
    float4 gloss = color;
#else
    float4 gloss = float4(0.0, 0.0, 0.0, 1.0);
#endif
#if defined(_GLOSSINESS_FROM_BASE_ALPHA)
    gloss.a = alpha;
#endif
    return gloss;
}
