// Structured, byte-address and append buffers, and atomics on them and on shared memory.
// targets: wgsl glsl hlsl msl
// bytes points: 1 2 3 4  5 6 7 8
// bytes words: 0u 0u 0u 0u 0u 0u 0u 0u
// bytes found: 0 0
// bytes found_counter: 1u
// expect-bytes words: 10u 3u 5 6 7 2u 16u 4u
// expect-bytes found: 0 8
// expect-bytes found_counter: 2u
struct Point { float3 position; float weight; };
StructuredBuffer<Point> points : register(t0);
RWByteAddressBuffer words : register(u0);
AppendStructuredBuffer<float> found : register(u1);

groupshared uint highest;

void keep(AppendStructuredBuffer<float> list, float value) { list.Append(value); }

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
    if (index == 0) highest = 0;
    GroupMemoryBarrierWithGroupSync();
    InterlockedMax(highest, index);
    words.InterlockedAdd(0, index + 1);
    GroupMemoryBarrierWithGroupSync();
    if (index != 0) return;
    uint count, stride, before;
    points.GetDimensions(count, stride);
    words.Store(4, highest);
    words.Store3(8, asuint(points[1].position));
    words.Store2(20, uint2(count, stride));
    words.InterlockedExchange(28, 4, before);
    keep(found, points.Load(1).weight + before);
}
