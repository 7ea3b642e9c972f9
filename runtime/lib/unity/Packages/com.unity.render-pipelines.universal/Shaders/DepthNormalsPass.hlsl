// Draws an object's depth, and its mesh's normals.
#include "../ShaderLibrary/Core.hlsl"
#include "Internal/DepthPasses.hlsl"

Varyings DepthNormalsVertex(Attributes input) { return DepthVaryings(input); }

float4 DepthNormalsFragment(Varyings input) : SV_Target {
    TestAlpha(input);
    return float4(normalize(input.normalWS), 0.0);
}
