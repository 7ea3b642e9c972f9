// DXC calls the intrinsic, even where the file's own function fits exactly.
// flags: --hlsl-version 2021
// set u: 0.5 2 3 4
// expect: 0.5 2 3 9
float4 u;
float saturate(float a) { return 7; }
float2 max(float2 a, float2 b) { return 8; }
float min(float a, float b, float c) { return 9; }

float4 main() : SV_Target { return float4(saturate(u.x), max(u.xy, u.yz), min(u.x, u.y, u.z)); }
