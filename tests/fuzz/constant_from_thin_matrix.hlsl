// In HLSL output the matrix is an array, whose braces cannot be indexed in the value of a constant.
// expect: 3 4 3 1
struct Count { uint number; };
static const Count COUNT = {float1x1(3.0)};
static const uint MORE = COUNT.number + 1;
float4 main() : SV_Target { return float4(COUNT.number, MORE, 3, 1); }
