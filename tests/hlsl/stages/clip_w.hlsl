// SV_Position.w is the w of clip space, through a call too. Wine's Direct3D 11 gives the reciprocal.
// targets: -hlsl
// expect: 2 2 2 2
float4 vs(uint index : SV_VertexID) : SV_Position { return float4((index & 1) * 4.0 - 1, (index >> 1) * 4.0 - 1, 0, 1) * 2; }
float depth(float4 position) { return position.w; }
float4 ps(float4 position : SV_Position) : SV_Target { return depth(position); }
