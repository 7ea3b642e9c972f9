// expect: 2 4 6 1
struct Weights { float3x1 column; };
Weights weights = {float3x1(2, 4, 6)};
float4 main() : SV_Target { return float4(weights.column._11_21_31, 1); }
