// The pragma holds until the next, and a qualifier overrides it.
// targets: wgsl hlsl
// bytes C: 1 2 0 0  3 4 0 0  1 2 0 0  3 4 0 0  1 2 0 0  3 4 0 0
// expect: 2 3 3 1
cbuffer C {
#pragma pack_matrix(row_major)
    float2x2 a;
    column_major float2x2 b;
#pragma pack_matrix(column_major)
    float2x2 c;
};
float4 main() : SV_Target { return float4(a[0][1], b[0][1], c[0][1], 1); }
