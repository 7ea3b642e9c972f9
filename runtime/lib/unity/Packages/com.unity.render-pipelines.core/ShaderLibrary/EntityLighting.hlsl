// Light probes and reflection probes.
#define UNITY_ENTITY_LIGHTING_INCLUDED
#include "Color.hlsl"

#define UNITY_SPECCUBE_LOD_STEPS 6

float3 SHEvalLinearL0L1(float3 normal, float4 red, float4 green, float4 blue) {
    return mul(float3x4(red, green, blue), float4(normal, 1.0));
}

float3 SHEvalLinearL2(float3 normal, float4 red, float4 green, float4 blue, float4 last) {
    return mul(float3x4(red, green, blue), normal.xyzz * normal.yzzx) + last.rgb * (normal.x * normal.x - normal.y * normal.y);
}

float3 ProbeInColorSpace(float3 light) {
#if defined(UNITY_COLORSPACE_GAMMA)
    return LinearToSRGB(light);
#else
    return light;
#endif
}

float3 SampleSH9(float4 bands[7], float3 normal) {
    return ProbeInColorSpace(SHEvalLinearL0L1(normal, bands[0], bands[1], bands[2]) + SHEvalLinearL2(normal, bands[3], bands[4], bands[5], bands[6]));
}

float3 DecodeHDREnvironment(float4 texel, float4 decoding) {
    return decoding.x * PositivePow(max(lerp(1.0, texel.a, decoding.w), 0.0), decoding.y) * texel.rgb;
}

float PerceptualRoughnessToMipmapLevel(float perceptual, uint lastLevel = UNITY_SPECCUBE_LOD_STEPS) {
    return perceptual * (1.7 - 0.7 * perceptual) * lastLevel;
}
