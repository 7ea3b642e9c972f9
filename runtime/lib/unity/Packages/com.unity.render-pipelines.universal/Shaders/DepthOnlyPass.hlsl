// Draws an object's depth.
#include "../ShaderLibrary/Core.hlsl"
#include "Internal/DepthPasses.hlsl"

Varyings DepthOnlyVertex(Attributes input) { return DepthVaryings(input); }

float4 DepthOnlyFragment(Varyings input) : SV_Target {
    TestAlpha(input);
    return input.positionCS.z;
}
