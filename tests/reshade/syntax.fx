// The less common syntax: attributes, type spellings, Direct3D 9's semantics, arrays between stages, short vectors.
// size: 2x1
// expect 0,0: 6 10 7 7
// expect 1,0: 1 2 137 1.5
// manifest wgsl features: null
// texture Exact: 1x1 1 1 1 1
// texture Smooth: 2x1 0 1
#include "ReShade.fxh"

texture Exact { Format = R32F; };
texture Smooth { Width = 2; };
sampler2D ReadExact { Texture = Exact; MinFilter = POINT; MagFilter = POINT; MipFilter = POINT; };
sampler2D ReadSmooth { Texture = Smooth; };

float Middle(sampler2D source) { return tex2D(source, 0.5).r; }

struct Pair { int a, b; min16float2 both[2]; };

static const int Steps[3] = { 1, 2, 3, };

void Vertex(in const uint id : SV_VertexID, out float4 position : POSITION, out float2 offsets[2] : TEXCOORD1)
{
    float2 unused;
    PostProcessVS(id, position, unused);
    offsets[0] = 1;
    offsets[1] = 2;
}

float4 Pixel(float4 position : VPOS, float2 offsets[2] : TEXCOORD1) : COLOR
{
    precise float sum = 0;
    [unroll] for (dword i = 0; i < 3; ++i) sum += Steps[i];
    volatile int count = 0;
    [loop] [fastopt] do { count += 5; } while (count < 10);
    matrix<float, 2, 2> grid = float2x2(1, 2, 3, 4);
    Pair pair;
    pair.both[1] = grid._m10_m11;
    vector<float, 4> padded;
    padded = float3(0, 0, pair.both[1].x + pair.both[1].y);
    [branch] if (position.x < 1) return float4(sum, count, padded.zw);
    [forcecase] switch (count)
    {
        case 10: return float4(offsets[0].x, offsets[1].y, 0x1376312589U & 0xFF, Middle(ReadExact) + Middle(ReadSmooth));
        default: return FALSE;
    }
}

technique Syntax { pass { VertexShader = Vertex; PixelShader = Pixel; } }
