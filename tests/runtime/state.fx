// A compute pass, mipmaps, sRGB, blending, a write mask, the stencil, feedback and the sources that need no user.
#include "ReShade.fxh"

uniform float Timer < source = "timer"; >;
uniform int Count < source = "framecount"; >;
uniform int Dice < source = "random"; min = 0; max = 100; >;
uniform float2 Swing < source = "pingpong"; min = 0; max = 1; step = float2(5, 9); >;
uniform float4 Date < source = "date"; >;

texture RampTex { Width = 32; Height = 32; MipLevels = 3; };
sampler Ramp { Texture = RampTex; AddressU = MIRROR; };
storage RampStore { Texture = RampTex; };
texture SumTex { Width = 1; Height = 1; Format = RGBA16F; };
sampler Sum { Texture = SumTex; };
sampler Linear { Texture = ReShade::BackBufferTex; SRGBTexture = true; };

void Fill(uint3 id : SV_DispatchThreadID) { tex2Dstore(RampStore, id.xy, float4(id.xy / 31.0, id.x % 2, 1)); }

float4 Add(float4 position : SV_Position) : SV_Target { return float4(Timer / 8000, Count / 8.0, Dice / 400.0, Swing.x); }

float4 Mark(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target {
    if (uv.y > 0.25 && uv.x < 0.75) discard;
    return tex2D(Linear, uv) * 0.5;
}

float4 Paint(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target {
    float4 sum = tex2D(Sum, uv);
    return float4(tex2Dlod(Ramp, float4(uv * float2(2, 1), 0, 1)).rgb * 0.5 + sum.rgb * 0.5 + sum.a * Date.y / 4, 0.75);
}

technique State {
    pass { VertexShader = PostProcessVS; RenderTarget = RampTex; ClearRenderTargets = true; }
    pass { ComputeShader = Fill<8, 8>; DispatchSizeX = 4; DispatchSizeY = 4; }
    pass { VertexShader = PostProcessVS; PixelShader = Add; RenderTarget = SumTex; BlendEnable = true; DestBlend = ONE; DestBlendAlpha = ONE; }
    pass {
        VertexShader = PostProcessVS; PixelShader = Mark; SRGBWriteEnable = true; RenderTargetWriteMask = 3;
        StencilEnable = true; StencilPass = REPLACE; StencilRef = 5;
    }
    pass {
        VertexShader = PostProcessVS; PixelShader = Paint; BlendEnable = true; SrcBlend = SRCALPHA; DestBlend = INVSRCALPHA;
        StencilEnable = true; StencilFunc = NOTEQUAL; StencilRef = 5;
    }
}
