// targets: wgsl
// error: 4:19 has no semantic
// error: 4:37 SV_StencilRef is not supported
float4 main(float bare, out uint    stencil : SV_StencilRef) : SV_Target { stencil = 0; return bare; }
