#include "ReShade.fxh"

uniform float Timer < source = "timer"; >;

float4 Stripes(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    float wave = 0.5 + 0.5 * sin(40.0 * uv.x + 0.002 * Timer);
    return float4(wave * uv, 1.0, 1.0);
}

technique Example
{
    pass { VertexShader = PostProcessVS; PixelShader = Stripes; }
}
