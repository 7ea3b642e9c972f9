// Atomics count towards the workgroup memory that the device must grant.
// targets: wgsl
// manifest limits: {"maxComputeWorkgroupStorageSize": 16400}
// expect result: 4
groupshared uint counts[4096];
groupshared uint total;
RWStructuredBuffer<uint> result;

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
    InterlockedAdd(counts[index], 1);
    InterlockedAdd(total, counts[index]);
    GroupMemoryBarrierWithGroupSync();
    result[0] = total;
}
