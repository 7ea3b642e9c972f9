// VFACE is a signed number.
// targets: wgsl hlsl
// attribute corner: -1 -1  -1 3  3 -1
// set half_pixel: 0 0
// expect: -1 -1 -1 -1
float4 vs(float2 corner : POSITION) : POSITION { return float4(corner, 0, 1); }
float4 ps(float face : VFACE) : COLOR { return face; }
technique { pass { VertexShader = compile vs_3_0 vs(); PixelShader = compile ps_3_0 ps(); } }
