// Each component has a verdict of its own.
// valid: msl vulkan
// contains vulkan: bvec2(subgroupAll(
RWStructuredBuffer<uint2> result;
[numthreads(4, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) { result[0] = WaveActiveAllEqual(id); }
