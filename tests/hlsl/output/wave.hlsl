// Shader model 5 has no wave operations.
// targets: hlsl
// error: 5:47 --shader-model 6
RWStructuredBuffer<uint> sums;
[numthreads(64, 1, 1)] void main() { sums[0] =WaveActiveSum(1u); }
