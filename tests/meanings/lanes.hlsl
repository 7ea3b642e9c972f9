// A lane's index and count are inputs in WGSL and MSL, and a lane of the quad may be computed. naga has no subgroups.
// valid: msl vulkan
// contains msl: [[thread_index_in_simdgroup]]
// contains vulkan: subgroupShuffle(
RWStructuredBuffer<uint> result;
uint last_lane() { return WaveGetLaneCount() - 1; }

[numthreads(4, 1, 1)]
void main() { result[0] = QuadReadLaneAt(last_lane(), WaveGetLaneIndex() & 1); }
