// error: 4:86 must be from 0
#include "ReShade.fxh"
float4 Draw() : SV_Target { return 1; }
technique T { pass { VertexShader = PostProcessVS; PixelShader = Draw; VertexCount = -1; } }
