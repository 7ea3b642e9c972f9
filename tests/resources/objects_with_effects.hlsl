// An object that a call or a comma gives is worked out once, though its method takes several accesses.
// bytes words: 1u 2u 3u 4u
// texture picture: 2x1 5 6
// expect-bytes results: 1u 2u 3u 4u 2u 1u 11111u
ByteAddressBuffer words;
RWByteAddressBuffer results;
Texture2D<float> picture;
static uint calls;

ByteAddressBuffer source() { calls += 1; return words; }
RWByteAddressBuffer sink() { calls += 10; return results; }
Texture2D<float> image() { calls += 100; return picture; }

[numthreads(1, 1, 1)]
void main() {
    uint4 loaded = source().Load4(0);
    sink().Store2(0, loaded.xy);
    (calls += 1000, results).Store2(8, (calls += 10000, words).Load2(8));
    uint2 size;
    image().GetDimensions(size.x, size.y);
    results.Store3(16, uint3(size, calls));
}
