// Every mistake in the states of objects and passes is reported where it stands.
// error: 18:16 a texture has no state 'Depth'
// error: 18:36 this is no value of 'Format'
// error: 20:9 needs a 'Texture' state
// error: 21:9 cannot decode sRGB
// error: 22:14 does not fit the format
// error: 23:11 differ in their number of dimensions
// error: 24:9 has a semantic
// error: 25:13 cannot be 'const'
// error: 26:43 no 'tex2D' takes
// error: 27:31 groupshared
// error: 31:56 must name a function
// error: 32:10 needs 'DispatchSizeX'
// error: 33:42 a pass has no state 'ZEnable'
// error: 34:10 must have one size
#include "ReShade.fxh"

texture Flat { Depth = 2; Format = DXT1; };
texture Float { Width = 2; Format = R16F; };
sampler Alone { MinFilter = POINT; };
sampler Gamma { Texture = Float; SRGBTexture = true; };
sampler<int> Whole { Texture = Float; };
sampler3D Volume { Texture = Float; };
storage Screen { Texture = ReShade::BackBufferTex; };
const float Constant = 1;
float4 Pixel() : SV_Target { return 0.5 * tex2D(Gamma); }
void Compute() { int count;   atomicAdd(count, 1); }

technique Errors
{
    pass { VertexShader = PostProcessVS; PixelShader = Flat; }
    pass Run { ComputeShader = Compute<1, 1>; }
    pass { VertexShader = PostProcessVS; ZEnable = true; }
    pass Two { VertexShader = PostProcessVS; PixelShader = Pixel; RenderTarget0 = Flat; RenderTarget1 = Float; }
}
