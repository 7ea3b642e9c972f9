// A constructor of places can be written, and a variable may have the name of its type.
// set by: 2
// expect: 6 8 2 4
struct Scale { float by; };
ConstantBuffer<Scale> Scale : register(b0);
float4 main() : SV_Target {
    float2 first, second;
    float4(second, first) = float4(1, 2, 3, 4) * Scale.by;
    return float4(first, second);
}
