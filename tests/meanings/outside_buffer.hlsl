// A dispatch is often larger than its buffers. In Direct3D the threads past the end read zero and write nothing.
// bytes source: 1u 2u 3u
// bytes pairs: 1u 2u 3u 4u
// bytes words: 0u 0u
// bytes sums: 0u 0u 0u
// expect-bytes pairs: 11u 4u 12u 8u
// expect-bytes words: 7u 8u
// expect-bytes sums: 6u 86u 8u
struct Pair { uint first, second; };
StructuredBuffer<uint> source;
RWStructuredBuffer<Pair> pairs;
RWByteAddressBuffer words;
RWStructuredBuffer<uint> sums;

void twice(inout uint x) { x *= 2; }
uint counted(uint x) { InterlockedAdd(sums[2], 1); return x; }

[numthreads(8, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    InterlockedAdd(sums[0], source[id]);
    InterlockedAdd(sums[1], pairs[id].first = source[id] + 10);
    twice(pairs[id].second);
    words.Store(id * 4, counted(id + 7));
}
