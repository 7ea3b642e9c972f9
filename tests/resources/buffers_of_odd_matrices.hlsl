// A structured buffer stays one, whatever its matrices become.
// bytes rows: 1u 2u 3u 4u
// bytes columns: 1.0 2.0 3.0
// bytes single: 4.0
// bytes whole: 1i 2i 3i 4i
// expect-bytes rows: 1u 7u 3u 4u
// expect-bytes columns: 1.0 2.0 8.0
// expect-bytes single: 5.0
// expect-bytes whole: 1i 2i 6i 4i
// lacks hlsl: ByteAddressBuffer
RWStructuredBuffer<uint1x4> rows;
RWStructuredBuffer<float3x1> columns;
RWStructuredBuffer<float1x1> single;
RWStructuredBuffer<int2x2> whole;
[numthreads(1, 1, 1)]
void main(uint zero : SV_GroupIndex) {
    InterlockedAdd(rows[0]._m01, 5);
    columns[0][zero + 2] = columns[0][1].x * single[0][0][0];
    single[0][zero]++;
    whole[0][zero][1] *= 2;
}
