// Atomics on shared memory, whose variables are also read, written and copied in the ordinary way.
// bytes results: 0u 0u 0u 0u 0u 0u 0u
// expect results: 8 28 7 16 255 1 100
struct Tally { uint count; uint2 range; };
groupshared Tally tally;
groupshared uint bins[2];
groupshared uint owner;
RWStructuredBuffer<int> results;

[numthreads(8, 1, 1)]
void main(uint index : SV_GroupIndex) {
    if (index == 0) {
        tally = (Tally)0;
        bins[0] = bins[1] = 0;
        owner = 99;
    }
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(tally.count, 1);
    InterlockedAdd(bins[0], index);
    InterlockedOr(bins[1], 1u << index);
    InterlockedMax(tally.range.x, index);
    InterlockedAdd(tally.range.y, 2);
    uint before;
    InterlockedCompareExchange(owner, 99, 100, before);
    if (before == 99) InterlockedAdd(results[5], 1);
    GroupMemoryBarrierWithGroupSync();
    if (index != 0) return;
    Tally copy = tally;
    results[0] = copy.count;
    results[1] = bins[0];
    results[2] = copy.range.x;
    results[3] = copy.range.y;
    results[4] = bins[1];
    results[6] = owner;
}
