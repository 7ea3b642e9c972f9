// Auto levels: a compute shader counts the picture's brightness, and the range in use is stretched to black and white.
#include "ReShade.fxh"

uniform float Clip <
    ui_type = "slider"; ui_min = 0.0; ui_max = 0.2;
    ui_tooltip = "The share of pixels that may become pure black, and pure white.";
> = 0.01;

uniform float Seconds < ui_type = "drag"; ui_label = "Time to adapt"; ui_min = 0.0; ui_max = 5.0; > = 0.0;
uniform float FrameTime < source = "frametime"; >;

namespace Levels
{
    static const uint BINS = 64;
    static const uint GRID = 8; // Each thread takes GRID x GRID samples.

    // Red and green hold the darkest and the brightest level.
    texture RangeTex { Format = RG32F; };
    sampler Range { Texture = RangeTex; MinFilter = POINT; MagFilter = POINT; MipFilter = POINT; };
    storage RangeOut { Texture = RangeTex; };

    groupshared uint histogram[BINS];

    // How many bins from one end hold no more than `allowed` samples together.
    uint BinsToSkip(bool fromTop, uint allowed)
    {
        uint seen = 0;
        for (uint i = 0; i < BINS; i++)
        {
            seen += histogram[fromTop ? BINS - 1 - i : i];
            if (seen > allowed)
                return i;
        }
        return 0;
    }

    void Measure(uint3 thread : SV_GroupThreadID, uint index : SV_GroupIndex)
    {
        histogram[index] = 0;
        barrier();

        for (uint y = 0; y < GRID; y++)
        {
            for (uint x = 0; x < GRID; x++)
            {
                float2 uv = (thread.xy * GRID + uint2(x, y) + 0.5) / (8 * GRID);
                float3 color = tex2Dlod(ReShade::BackBuffer, float4(uv, 0, 0)).rgb;
                uint bin = min(dot(color, 1.0 / 3.0) * BINS, BINS - 1.0);
                atomicAdd(histogram[bin], 1u);
            }
        }
        barrier();

        if (index != 0)
            return;
        uint allowed = Clip * BINS * GRID * GRID;
        float2 measured = float2(BinsToSkip(false, allowed), BINS - BinsToSkip(true, allowed)) / BINS;
        // Move towards the new range, so that the picture does not pump.
        float2 previous = tex2Dfetch(RangeOut, int2(0, 0)).rg;
        float rate = saturate(FrameTime / max(Seconds * 1000.0, 0.001));
        tex2Dstore(RangeOut, int2(0, 0), float4(lerp(previous, measured, rate), 0, 0));
    }

    float3 Stretch(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
    {
        float2 range = tex2Dfetch(Range, int2(0, 0)).rg;
        return (tex2D(ReShade::BackBuffer, uv).rgb - range.x) / max(range.y - range.x, 1.0 / BINS);
    }
}

technique AutoLevels
{
    pass Measure { ComputeShader = Levels::Measure<8, 8>; DispatchSizeX = 1; DispatchSizeY = 1; }
    pass Stretch { VertexShader = PostProcessVS; PixelShader = Levels::Stretch; }
}
