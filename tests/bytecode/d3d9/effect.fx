float4x4 transform : WORLDVIEWPROJECTION;
float4 tint < string UIName = "Tint"; float UIMax = 2; > = {1, 0.5, 0.25, 1};
float angle = 0.5;
float3 direction = {1, 2, 2};
float weights[3] = {0.25, 0.5, 1};
int pick = 1;
bool invert = false;
texture picture;
sampler2D picture_sampler = sampler_state { Texture = <picture>; MinFilter = Linear; MagFilter = Point; AddressU = Clamp; };

float4 place(float4 position : POSITION, out float2 uv : TEXCOORD0) : POSITION {
    uv = position.xy * 0.5 + 0.5;
    return mul(position, transform);
}

// FXC moves what depends on uniforms alone into a preshader.
float4 shade(float2 uv : TEXCOORD0) : COLOR {
    float4 color = tex2D(picture_sampler, uv) * (tint * sin(angle) + weights[pick]);
    color.rgb += normalize(direction) * max(angle, 0.75) + frac(direction / 3) + (angle < 1 ? exp2(angle) : 0);
    if (invert) color = 1 - color;
    return color;
}

technique Textured < string Note = "first"; > {
    pass Base {
        VertexShader = compile vs_3_0 place();
        PixelShader = compile ps_3_0 shade();
        AlphaBlendEnable = true;
        SrcBlend = SrcAlpha;
        DestBlend = InvSrcAlpha;
        CullMode = None;
    }
}

PixelShader variants[2] = {compile ps_2_0 shade(), compile ps_3_0 shade()};
VertexShader shared_vertex = compile vs_2_0 place();
technique Older {
    pass { VertexShader = <shared_vertex>; PixelShader = (variants[0]); ZWriteEnable = false; }
    pass { VertexShader = <shared_vertex>; PixelShader = (variants[pick]); ZEnable = <invert>; AlphaRef = (pick * 2); }
}
