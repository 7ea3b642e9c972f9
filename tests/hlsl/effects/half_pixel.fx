// A quad that is moved by half a pixel, as Direct3D 9 needs, shows each texel in one pixel.
// size: 4x1
// texture picture: 4x1 0 1 0 1
// sampler: linear
// vertices: 4
// topology: triangle-strip
// attribute corner: 0 0  1 0  0 1  1 1
// set half_pixel: 1/4 -1
// expect 0,0: 0 _ _ _
// expect 1,0: 1 _ _ _
// expect 2,0: 0 _ _ _
// expect 3,0: 1 _ _ _
sampler2D picture;
static const float2 SIZE = {4, 1};

float4 vs(float2 corner : POSITION, out float2 uv : TEXCOORD0) : POSITION {
    uv = corner;
    return float4((corner - 0.5 / SIZE) * float2(2, -2) + float2(-1, 1), 0, 1);
}

float4 ps(float2 uv : TEXCOORD0) : COLOR { return tex2D(picture, uv); }

technique Copy {
    pass {
        VertexShader = compile vs_2_0 vs();
        PixelShader = compile ps_2_0 ps();
    }
}
