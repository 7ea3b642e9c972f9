// Border addressing and the LOD bias. OpenGL and Direct3D have both, so they vouch for the values that WGSL computes.
// targets: wgsl glsl hlsl
// size: 5x1
// tolerance: 0.01
// texture Flat: 2x2 0.8 0.8 0.8 0.8
// texture Chain: 4x4 0.2 0.2 0.2 0.2
// texture Chain: 2x2 0.6 0.6 0.6 0.6
// texture Chain: 1x1 1 1 1 1
// expect 0,0: 0.8 0.4 0.2 0
// expect 1,0: 0.8 0 0.8 0.4
// expect 2,0: 0 0.8 0 0
// expect 3,0: 0.2 0.45 0.325 0.1
// expect 4,0: 0.6 1 0.6 0.4
#include "ReShade.fxh"

texture Flat { Width = 2; Height = 2; };
texture Chain { Width = 4; Height = 4; MipLevels = 3; };
sampler Smooth { Texture = Flat; AddressU = BORDER; AddressV = BORDER; };
sampler Sharp { Texture = Flat; AddressU = BORDER; AddressV = BORDER; MinFilter = POINT; MagFilter = POINT; };
sampler Sides { Texture = Flat; AddressU = BORDER; AddressV = WRAP; };
sampler Levels { Texture = Chain; AddressU = BORDER; AddressV = BORDER; };
sampler Biased { Texture = Chain; MipLODBias = 1; };

float At(sampler source, float u, float v, float level = 0) { return tex2Dlod(source, float4(u, v, 0, level)).r; }

float4 Read(float4 position : SV_Position) : SV_Target
{
    const float4 results[] = {
        float4(At(Smooth, 0.5, 0.5), At(Smooth, 0, 0.5), At(Smooth, 1, 1), At(Smooth, -1, 0.5)),
        float4(At(Sharp, 0.01, 0.99), At(Sharp, 1.01, 0.5), At(Sides, 0.5, 7), At(Sides, 1, -3)),
        tex2DgatherR(Smooth, float2(0, 0)),
        float4(At(Levels, 0.125, 0.5), At(Levels, 0.125, 0.5, 1), At(Levels, 0.125, 0.5, 0.5), tex2D(Levels, float2(0, 0.5)).r),
        float4(At(Biased, 0.5, 0.5), At(Biased, 0.5, 0.5, 1), tex2D(Biased, position.xy / 4).r, tex2D(Smooth, 0.5, int2(1, 0)).r),
    };
    return results[int(position.x)];
}

technique Border { pass { VertexShader = PostProcessVS; PixelShader = Read; } }
