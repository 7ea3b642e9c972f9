// texture source: 1x1 1 2 3 4
// expect result: 4
RWTexture2D<float4> source;
RWStructuredBuffer<float> result;
[numthreads(1, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) { result[0] = source[id][3]; }
