// The stand-in's depth settings.
// flags: -DRESHADE_DEPTH_INPUT_IS_REVERSED=0 -DRESHADE_DEPTH_LINEARIZATION_FAR_PLANE=3
// flags: -DRESHADE_DEPTH_MULTIPLIER=2 -DRESHADE_DEPTH_INPUT_X_SCALE=2 -DRESHADE_DEPTH_INPUT_X_OFFSET=-1.0
// size: 1x2
// texture ReShade::DepthBufferTex: 2x2 0 0.25  0 0.5
// expect 0,0: 1
// expect 0,1: 0.25
// manifest textures.0: {"role": "depth"}
// manifest wgsl features: ["float32-filterable"]
#define RESHADE_DEPTH_INPUT_IS_UPSIDE_DOWN 1
#include "ReShade.fxh"

float Depth(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target { return ReShade::GetLinearizedDepth(uv); }

technique Show { pass { VertexShader = PostProcessVS; PixelShader = Depth; } }
