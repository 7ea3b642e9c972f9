// Draws an object into a shadow map.
#include "../ShaderLibrary/Shadows.hlsl"
#include "Internal/DepthPasses.hlsl"

float3 _LightDirection;
float3 _LightPosition;

float4 GetShadowPositionHClip(Attributes input) {
    float3 position = TransformObjectToWorld(input.positionOS.xyz);
#if defined(_CASTING_PUNCTUAL_LIGHT_SHADOW)
    float3 toLight = normalize(_LightPosition - position);
#else
    float3 toLight = _LightDirection;
#endif
    return ApplyShadowClamping(TransformWorldToHClip(ApplyShadowBias(position, TransformObjectToWorldNormal(input.normalOS), toLight)));
}

Varyings ShadowPassVertex(Attributes input) {
    Varyings output = DepthVaryings(input);
    output.positionCS = GetShadowPositionHClip(input);
    return output;
}

float4 ShadowPassFragment(Varyings input) : SV_Target {
    TestAlpha(input);
    return 0.0;
}
