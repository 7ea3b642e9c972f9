// targets: glsl hlsl
// error: 4:54 no remainder() for doubles
double x;
float4 main() : SV_Target { return float4(0, 0, 0, x % 2); }
