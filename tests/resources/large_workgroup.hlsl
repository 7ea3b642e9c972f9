// Shared memory beyond WebGPU's defaults is listed among the limits.
// targets: wgsl
// manifest limits: {"maxComputeWorkgroupStorageSize": 17600}
groupshared float3 points[1100];

[numthreads(64, 1, 1)]
void main(uint index : SV_GroupIndex) { points[index] = index; }
