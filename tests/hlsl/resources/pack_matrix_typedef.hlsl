// A typedef keeps the order of the pragma before it. One that comes before any pragma takes the order where it is used.
// targets: wgsl hlsl
// bytes C: 1 2 0 0  3 4 0 0  1 2 0 0  3 4 0 0  1 2 0 0  3 4 0 0
// expect: 3 2 2 1
typedef float2x2 Open;
#pragma pack_matrix(column_major)
typedef float2x2 Columns;
#pragma pack_matrix(row_major)
typedef float2x2 Rows;
cbuffer C {
    Columns a;
    Open b;
#pragma pack_matrix(column_major)
    Rows c;
};
float4 main() : SV_Target { return float4(a[0][1], b[0][1], c[0][1], 1); }
