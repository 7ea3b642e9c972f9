// The alpha test drops the left pixel, and linear fog at a distance of 2 is a quarter.
// Wine's Direct3D 11 gives the reciprocal in SV_Position.w.
// targets: -hlsl
// size: 2x1
// attribute corner: -1 -1  3 -1  -1 3
// set half_pixel: 0 0
// set reference: 128
// expect 0,0: 0 0 0 0
// expect 1,0: 0.75 0 0.25 0.75
float reference;

float4 vs(float2 corner : POSITION, out float alpha : TEXCOORD0) : POSITION {
    alpha = corner.x * 0.5 + 0.5;
    return float4(corner, 0, 1) * 2;
}

float4 ps(float alpha : TEXCOORD0) : COLOR { return float4(1, 0, 0, alpha); }

technique Foggy {
    pass {
        VertexShader = compile vs_2_0 vs();
        PixelShader = compile ps_2_0 ps();
        AlphaTestEnable = true;
        AlphaFunc = Greater;
        AlphaRef = <reference>;
        FogEnable = true;
        FogTableMode = Linear;
        FogColor = 0x0000ff;
        FogStart = 1;
        FogEnd = 5;
    }
}
