// Formats that WebGPU lacks are widened, and still clamp and hide the channels that the source does not have.
// play: 1
// expect Result: 1 0.25 2 0   0.5 0 0 1   0.25 0.5 0 1   1 0 0.5 1
// manifest wgsl textures.Unorm: {"format": "r32float", "source_format": "r16unorm"}
// manifest wgsl textures.Byte: {"format": "rgba8unorm", "source_format": "r8unorm"}
// manifest wgsl features: null
// manifest glsl textures.Unorm: {"format": "r16unorm"}
// targets: wgsl glsl hlsl msl
#include "ReShade.fxh"

texture Unorm { Width = 2; Format = R16; };
texture Float { Width = 2; Format = R16F; };
texture Byte { Format = R8; };
texture Pair { Format = RG16F; };
texture Packed { Format = RGB10A2; };
texture Result { Width = 4; Format = RGBA16F; };
sampler ReadUnorm { Texture = Unorm; };
sampler ReadFloat { Texture = Float; };
sampler ReadByte { Texture = Byte; };
sampler ReadPair { Texture = Pair; };
sampler ReadPacked { Texture = Packed; };
storage WriteByte { Texture = Byte; };
storage WritePair { Texture = Pair; };
storage WritePacked { Texture = Packed; };

float Fill(float4 position : SV_Position) : SV_Target
{
    if (position.x < 1)
        return 2;
    return 0.25;
}

void Put(storage target, float4 value) { tex2Dstore(target, 0, value); }

void Store()
{
    Put(WriteByte, 0.5);
    Put(WritePair, float4(0.25, 0.5, 0.75, 0));
    Put(WritePacked, float4(3, -1, 0.5, 1));
}

float4 Get(sampler source) { return tex2D(source, 0.5); }

float4 Collect(float4 position : SV_Position) : SV_Target
{
    const float4 results[] = {
        float4(tex2Dfetch(ReadUnorm, 0).r, tex2Dfetch(ReadUnorm, int2(1, 0)).r, tex2Dfetch(ReadFloat, 0).r, tex2DgatherG(ReadByte, 0.5).x),
        Get(ReadByte), Get(ReadPair), Get(ReadPacked),
    };
    return results[int(position.x)];
}

technique Formats
{
    pass { VertexShader = PostProcessVS; PixelShader = Fill; RenderTarget = Unorm; }
    pass { VertexShader = PostProcessVS; PixelShader = Fill; RenderTarget = Float; }
    pass { ComputeShader = Store; DispatchSizeX = 1; DispatchSizeY = 1; }
    pass { VertexShader = PostProcessVS; PixelShader = Collect; RenderTarget = Result; }
}
