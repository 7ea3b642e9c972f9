// A Direct3D 9 sprite effect that can fade to grey.

float4x4 Projection : PROJECTION;
float Fade < string UIName = "Fade to grey"; float UIMin = 0; float UIMax = 1; > = 0.5;

texture Sprite;
sampler SpriteSampler = sampler_state {
    Texture = <Sprite>;
    MinFilter = Linear;
    MagFilter = Linear;
    AddressU = Clamp;
    AddressV = Clamp;
};

void Place(inout float4 position : POSITION, inout float2 uv : TEXCOORD0, inout float4 tint : COLOR0) {
    position = mul(position, Projection);
}

float4 Paint(float2 uv : TEXCOORD0, float4 tint : COLOR0, uniform bool fades) : COLOR {
    float4 color = tex2D(SpriteSampler, uv) * tint;
    if (fades) color.rgb = lerp(color.rgb, dot(color.rgb, float3(0.299, 0.587, 0.114)), Fade);
    return color;
}

technique Blended {
    pass {
        VertexShader = compile vs_2_0 Place();
        PixelShader = compile ps_2_0 Paint(true);
        AlphaBlendEnable = true;
        SrcBlend = SrcAlpha;
        DestBlend = InvSrcAlpha;
    }
}

technique Cutout {
    pass {
        VertexShader = compile vs_2_0 Place();
        PixelShader = compile ps_2_0 Paint(false);
        AlphaTestEnable = true;
        AlphaFunc = GreaterEqual;
        AlphaRef = 128;
    }
}
