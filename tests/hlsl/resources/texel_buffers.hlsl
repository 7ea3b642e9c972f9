// WGSL has no texel buffers, so they become storage buffers of 32-bit channels.
// targets: wgsl
// bytes points: 1 2 3  4 5 6
// bytes counts: 7u 0u
// bytes results: 0 0 0 0
// expect-bytes counts: 9u 2u
// expect-bytes results: 0 0 6 5
Buffer<float3> points;
RWBuffer<uint> counts;
RWBuffer<float2> results;

float3 second(Buffer<float3> list) { return list.Load(1); }

[numthreads(1, 1, 1)]
void main() {
    uint size;
    points.GetDimensions(size);
    counts[1] = size;
    InterlockedAdd(counts[0], 2);
    results[1] = second(points).zy;
}
