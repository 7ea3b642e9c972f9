// Older effects gather with a channel number, and ReShade has GLSL's texture swizzles.
// targets: -essl300
// size: 1x1
// texture Grid: 2x2 1 2 3 4
// expect: 4 3 1 2
#include "ReShade.fxh"

texture Grid { Width = 2; Height = 2; Format = RGBA32F; };
sampler Texels { Texture = Grid; MinFilter = POINT; MagFilter = POINT; MipFilter = POINT; };

float4 Read() : SV_Target { return tex2Dgather(Texels, float2(0.5, 0.5), 0).tsqp; }

technique Old { pass { VertexShader = PostProcessVS; PixelShader = Read; } }
