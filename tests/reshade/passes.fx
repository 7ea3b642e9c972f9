// Several targets, mipmaps, sRGB, blending, the stencil, write masks and points, played as one technique.
// play: 1
// size: 4x1
// technique: Passes
// texture screen: 1x1 0.5 0.5 0.5 1
// expect First: 0 0 0 1   1 0 0 1
// expect Second: 0.214 0.5 0 0   0.214 0.5 0 0
// expect 0,0: 0.75 0.5 0.5
// expect 1,0: 0.75 0.5 0.5
// expect 2,0: 0.5 0.5 0.735
// expect 3,0: 1 1 1
// manifest techniques.Unused: {"enabled": true, "annotations": {"hidden": true}}
// manifest textures.Picture: {"role": "image", "file": "picture.png", "size": [2, 3, 1], "format": "rgba8unorm"}
#include "ReShade.fxh"

texture First { Width = 2; MipLevels = 2; Format = RGBA16F; };
texture Second { Width = 2; Format = RGBA16F; };
texture Picture < source = "picture.png"; > { Width = 2; Height = 3; };
sampler Averaged { Texture = First; };
sampler Decoded { Texture = ReShade::BackBufferTex; SRGBTexture = true; };

void Both(float4 position : SV_Position, float2 uv : TEXCOORD, out float4 first : SV_Target0, out float4 second : SV_Target1)
{
    first = float4(uv.x > 0.5, 0, 0, 1);
    second = float4(tex2D(Decoded, uv).r, tex2D(ReShade::BackBuffer, uv).r, 0, 0);
}

float4 Left(float4 position : SV_Position) : SV_Target
{
    if (position.x > 2)
        discard;
    return float4(tex2Dlod(Averaged, float4(0, 0, 0, 1)).r, 0, 0, 0.5);
}

float3 Grey() : SV_Target { return 0.5; }
float4 White() : SV_Target { return 1; }
float4 Point(uint id : SV_VertexID) : SV_Position { return float4(0.75, 0, 0, 1); }

technique Unused < enabled = true; hidden = true; > { pass { VertexShader = PostProcessVS; PixelShader = White; } }

technique Passes
{
    pass { VertexShader = PostProcessVS; PixelShader = Both; RenderTarget0 = First; RenderTarget1 = Second; ClearRenderTargets = true; }
    pass
    {
        VertexShader = PostProcessVS; PixelShader = Left;
        BlendEnable = true; SrcBlend = SRCALPHA; DestBlend = One;
        StencilEnable = true; StencilRef = 1; StencilPass = REPLACE;
    }
    pass
    {
        VertexShader = PostProcessVS; PixelShader = Grey;
        SRGBWriteEnable = true; RenderTargetWriteMask = 1 << 2;
        StencilEnable = true; StencilRef = 1; StencilFunc = NOTEQUAL;
    }
    pass { VertexShader = Point; PixelShader = White; PrimitiveTopology = POINTLIST; VertexCount = 1; }
}
