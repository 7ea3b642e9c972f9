// A fetch outside a texture gives zero, as in Direct3D. Compute shaders rely on it at the edges of their tiles.
// size: 1x1
// texture Grid: 2x1 3 5
// texture Whole: 2x1 7 9
// set Right: 2
// expect: 5 0 0 9
#include "ReShade.fxh"

uniform int Right;

texture Grid { Width = 2; Format = RGBA32F; };
sampler Floats { Texture = Grid; };
sampler<float> Reds { Texture = Grid; };
texture Whole { Width = 2; Format = R32U; };
sampler<uint> Integers { Texture = Whole; };

float4 Read() : SV_Target
{
    return float4(tex2Dfetch(Floats, int2(Right - 1, 0)).r, tex2Dfetch(Reds, int2(Right, 0)),
                  tex2Dfetch(Integers, int2(1, -Right)), tex2Dfetch(Integers, int2(Right - 1, 0)));
}

technique Outside { pass { VertexShader = PostProcessVS; PixelShader = Read; } }
