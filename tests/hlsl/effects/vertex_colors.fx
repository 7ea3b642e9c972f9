// Below model 3 a vertex shader's colours are clamped before they are interpolated. Its coordinates are not.
// attribute position: -1 -1 0 1  3 -1 0 1  -1 3 0 1
// expect: 1 0 0.5 3
float4 vs(float4 position : POSITION, out float4 color : COLOR0, out float other : TEXCOORD0) : POSITION {
    color = float4(2, -1, 0.5, 1);
    other = 3;
    return position;
}

float4 ps(float4 color : COLOR0, float other : TEXCOORD0) : COLOR { return float4(color.rgb, other); }

technique Lit {
    pass {
        VertexShader = compile vs_2_0 vs();
        PixelShader = compile ps_2_0 ps();
    }
}
