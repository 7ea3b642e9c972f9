// A matrix of one row or one column takes a register for each of its vectors.
// bytes Thin: 1 _ _ _  2 _ _ _  3 _ _ _  4 5 _ _   6 _ _ _  7 _ _ _  8 _ _ _  9 10 11 12
// expect: 1234 5 90 1124
cbuffer Thin {
    column_major float1x4 wide;
    float after;
    row_major float4x1 tall;
    float3x1 packed;
};

float4 main() : SV_Target {
    float4 digits = float4(1000, 100, 10, 1);
    float1x4 copy = wide;
    return float4(mul(copy, digits), after, mul(wide, tall) + mul(tall, wide)[1][1] - 4, dot(float3(packed), digits.yzw) + 2);
}
