cbuffer Look {
    float4 tint : DIFFUSE < int order = 2; string label = "Tint"; > = {1, 0.5, 0.25, 1};
};
Texture2D image;
string title = "An effect";
SamplerState smooth { Filter = MIN_MAG_MIP_LINEAR; AddressU = Wrap; };
BlendState over { BlendEnable[0] = true; SrcBlend = Src_Alpha; };
RasterizerState backs { CullMode = Front; };
DepthStencilState reversed { DepthFunc = Greater; };

float4 place(float4 position : POSITION) : SV_Position { return position; }
float4 shade(float4 position : SV_Position, uniform bool textured) : SV_Target {
    return textured ? tint * image.Sample(smooth, position.xy) : tint;
}

PixelShader variants[2] = {CompileShader(ps_4_0, shade(false)), CompileShader(ps_4_0, shade(true))};

technique10 Main {
    pass First {
        SetVertexShader(CompileShader(vs_4_0, place()));
        SetGeometryShader(NULL);
        SetPixelShader(variants[0]);
        SetBlendState(over, float4(0, 0, 0, 1), 0xffffffff);
        SetRasterizerState(backs);
        SetDepthStencilState(reversed, 0);
    }
    pass Second { SetPixelShader(variants[1]); }
}
