// A compute pass builds one mip level from another, reading and writing 32-bit floats in place; volumes likewise.
// play: 1
// expect Result: 10 10 3 0
// targets: wgsl glsl hlsl msl
#include "ReShade.fxh"

texture Chain { Width = 2; Height = 2; MipLevels = 9; Format = R32F; };
storage<float> Top { Texture = Chain; };
storage<float> Next { Texture = Chain; MipLevel = 5; };
sampler<float> ReadChain { Texture = Chain; MinFilter = POINT; MagFilter = POINT; MipFilter = POINT; };
texture3D Volume { Width = 2; Height = 2; Depth = 2; Format = R32I; };
storage3D<int> Cells { Texture = Volume; };
sampler3D<int> ReadCells { Texture = Volume; };
texture Result { Format = RGBA16F; };

void Fill(uint3 id : SV_DispatchThreadID)
{
    tex2Dstore(Top, id.xy, 1 + id.x + 2 * id.y);
    atomicMax(Cells, int3(1, 0, 1), int(id.x + 2 * id.y));
}

void Reduce()
{
    for (int y = -1; y < 3; y++)
        for (int x = -1; x < 3; x++)
            tex2Dstore(Next, 0, tex2Dfetch(Next, 0) + tex2Dfetch(Top, int2(x, y)));
}

float4 Collect() : SV_Target
{
    return float4(tex2Dfetch(ReadChain, 0, 1), tex2Dlod(ReadChain, 1), tex3Dfetch(ReadCells, int3(1, 0, 1)), tex3Dfetch(ReadCells, 1));
}

technique Levels
{
    pass { ComputeShader = Fill<2, 2>; DispatchSizeX = 1; DispatchSizeY = 1; GenerateMipMaps = false; }
    pass { ComputeShader = Reduce<1, 1>; DispatchSizeX = 1; DispatchSizeY = 1; GenerateMipMaps = false; }
    pass { VertexShader = PostProcessVS; PixelShader = Collect; RenderTarget = Result; }
}
