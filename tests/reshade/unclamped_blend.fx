// A sum in a 16-bit normalised target stops at 1, which the float target that stands in for it on WebGPU would not.
// error wgsl: would not be clamped
// targets: glsl hlsl
#include "ReShade.fxh"

texture Sum { Format = R16; };

float Add() : SV_Target { return 0.75; }

technique Sum { pass { VertexShader = PostProcessVS; PixelShader = Add; RenderTarget = Sum; BlendEnable = true; DestBlend = ONE; } }
