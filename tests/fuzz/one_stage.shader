// The stage that was not asked for is left out even where unused code is kept.
// flags: --stage vertex --keep-unused
// valid: wgsl msl
// lacks: fragment
Shader "One stage" { SubShader { Pass { CGPROGRAM
#pragma vertex vert
#pragma fragment frag
float4 vert(float4 position : POSITION) : SV_Position { return position; }
float4 frag(float4 position : SV_Position) : SV_Target { return position * 0.375; }
ENDCG } } }
