// An array of arrays of buffers needs no first size where its indices are constant.
// targets: wgsl glsl hlsl msl
// bytes rows[0][1]: 1 2
// bytes rows[1][0]: 3 4
// expect: 1 2 3 4
StructuredBuffer<float> rows[][2];
float4 main() : SV_Target { return float4(rows[0][1][0], rows[0][1][1], rows[1][0][0], rows[1][0][1]); }
