// Direct3D stores the bits of an unsigned output in a signed target, where WebGPU wants the types to be equal.
// play: 1
// expect Result: -2
// targets: wgsl
#include "ReShade.fxh"

texture Signed { Format = R32I; };
sampler<int> ReadSigned { Texture = Signed; };
texture Result { Format = R16F; };

uint Write() : SV_Target { return 0xFFFFFFFEu; }
float Read() : SV_Target { return tex2Dfetch(ReadSigned, 0); }

technique Signs
{
    pass { VertexShader = PostProcessVS; PixelShader = Write; RenderTarget = Signed; }
    pass { VertexShader = PostProcessVS; PixelShader = Read; RenderTarget = Result; }
}
