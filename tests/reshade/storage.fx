// Storages that are read and written over two frames, and atomics on a storage and on groupshared memory.
// play: 2
// expect Grown: 2 4 0 0   2 4 0 0
// expect Swapped: 5 5 5 5   4 4 4 4
// expect Totals: 16 7 12 0
// expect Shared: 28 7 255 1
// manifest techniques.Storage.passes.Grow: {"kind": "compute", "dispatch": [1, 1, 1]}
// targets: wgsl glsl hlsl msl
#include "ReShade.fxh"

texture Grown { Width = 2; Format = RGBA16F; };
texture Swapped { Width = 2; Format = RGBA16F; };
texture Counts { Width = 3; Format = R32U; };
texture Totals { Format = RGBA32F; };
texture Shared { Format = RGBA32F; };
storage Growing { Texture = Grown; };
storage Swapping { Texture = Swapped; };
storage AlsoSwapping { Texture = Swapped; };
storage<uint> Counting { Texture = Counts; };
storage WriteShared { Texture = Shared; };
sampler<uint> ReadCounts { Texture = Counts; };

// No read follows a write.
void Grow(uint3 id : SV_DispatchThreadID)
{
    tex2Dstore(Growing, id.xy, tex2Dfetch(Growing, id.xy) + float4(1, 2, 0, 0));
}

// Each read sees the write before it.
[numthreads(1, 1, 1)]
[shader("compute")]
void Swap()
{
    for (int i = 0; i < 3; i++)
        tex2Dstore(Swapping, int2(i % 2, 0), tex2Dfetch(AlsoSwapping, int2(1 - i % 2, 0)) + 1);
    tex2Dstore(Swapping, tex2Dsize(Swapping), 100);
}

groupshared int sum, highest;
groupshared uint bits, winners;

void Count(uint index : SV_GroupIndex)
{
    if (index == 0)
        sum = highest = bits = winners = 0;
    barrier();
    atomicAdd(sum, int(index));
    atomicMax(highest, int(index));
    atomicOr(bits, 1u << index);
    atomicCompareExchange(winners, 0u, 1u);
    atomicAdd(Counting, int2(0, 0), 1u);
    atomicMax(Counting, int2(1, 0), index);
    atomicOr(Counting, int2(2, 0), index << 2 & 12);
    barrier();
    if (index == 0)
        tex2Dstore(WriteShared, 0, float4(sum, highest, bits, winners));
}

float4 Collect() : SV_Target
{
    return float4(tex2Dfetch(ReadCounts, int2(0, 0)), tex2Dfetch(ReadCounts, int2(1, 0)), tex2Dfetch(ReadCounts, int2(2, 0)), 0);
}

technique Storage
{
    pass Grow { ComputeShader = Grow<2, 1>; DispatchSizeX = 1; DispatchSizeY = 1; }
    pass Swap { ComputeShader = Swap; DispatchSizeX = 1; DispatchSizeY = 1; }
    pass Count { ComputeShader = Count<2, 2, 2>; DispatchSizeX = 1; DispatchSizeY = 1; }
    pass Collect { VertexShader = PostProcessVS; PixelShader = Collect; RenderTarget = Totals; }
}
