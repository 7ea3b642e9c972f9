// Every way of reading a texture, and the older names for some.
// size: 8x1
// texture Grid: 4x2 1 2 3 4  5 6 7 8
// texture Grid: 2x1 10 20
// texture Line: 4 1 2 3 4
// texture Volume: 2x1x2 1 2 3 4
// texture Whole: 2x1 -3 9
// expect 0,0: 1 6 20 10
// expect 1,0: 5 6 2 1
// expect 2,0: 6 7 3 2
// expect 3,0: 4 2 2 1
// expect 4,0: 7 20 10 8
// expect 5,0: 2 3 4 4
// expect 6,0: 4 3 -3 9
// expect 7,0: 1 2 5 8
// targets: wgsl glsl hlsl msl
#include "ReShade.fxh"

texture Grid { Width = 4; Height = 2; MipLevels = 2; Format = RGBA32F; };
sampler Points { Texture = Grid; MinFilter = Point; MagFilter = POINT; MipFilter = point; };
texture1D Line { Width = 4; Format = R32F; };
sampler1D<float> Along { Texture = Line; MinFilter = POINT; MagFilter = POINT; MipFilter = POINT; };
texture3D Volume { Width = 2; Height = 1; Depth = 2; Format = RGBA32F; };
sampler3D Within { Texture = Volume; MinFilter = POINT; MagFilter = POINT; MipFilter = POINT; };
texture Whole { Width = 2; Format = R32I; };
sampler<int> Integers { Texture = Whole; };

float Level(sampler source, float4 where) { return tex2Dlod(source, where).r; }

float4 Read(float4 position : SV_Position) : SV_Target
{
    const float2 first = float2(0.125, 0.25), corner = float2(0.25, 0.5);
    float4 results[8];
    results[0] = float4(tex2D(Points, first).r, tex2Doffset(Points, first, int2(1, 1)).r,
                        Level(Points, float4(0.75, 0.5, 0, 1)), tex2Dgrad(Points, first, float2(0.5, 0), float2(0, 1)).r);
    results[1] = tex2DgatherR(Points, corner);
    results[2] = tex2Dgatheroffset(Points, corner, int2(1, 0), 1);
    results[3] = float4(tex2Dsize(Points), tex2Dsize(Points, 1));
    results[4].xyz = float3(tex2Dfetch(Points, int2(2, 1)).r, tex2Dfetch(Points, int2(1, 0), 1).r, 0);
    for (int x = 0; x < 4; x++)
        results[4].z += tex2Dlodoffset(Points, float4(first, 0, 0), int2(x, 0)).r;
    results[4].w = tex2D(Points, first, int2(20, 20)).r;
    results[5] = float4(tex1D(Along, 0.375), tex1Dlod(Along, float4(0.375, 0, 0, 0), 1), tex1Dfetch(Along, 3), tex1Dsize(Along));
    results[6] = float4(tex3D(Within, 0.75).r, tex3Dfetch(Within, int3(0, 0, 1)).r, tex2Dfetch(Integers, 0), tex2D(Integers, 0.75));
    results[7] = tex2DgatherB(Points, corner, int2(0, 0), int2(1, 0), int2(0, 1), int2(3, 1));
    return results[int(position.x)];
}

technique Sampling { pass { VertexShader = PostProcessVS; PixelShader = Read; } }
