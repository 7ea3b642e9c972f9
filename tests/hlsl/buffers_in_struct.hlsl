// bytes scene.counts: 1u 2u
// bytes scene.words: 3u 4u
// set scene.scale: 5
// expect-bytes scene.counts: 15u 3u
// expect-bytes scene.words: 3u 9u
struct Scene { RWStructuredBuffer<uint> counts; RWByteAddressBuffer words; uint scale; };
Scene scene;
[numthreads(1, 1, 1)]
void main() {
    scene.counts[0] = scene.words.Load(0) * scene.scale;
    InterlockedAdd(scene.counts[1], 1);
    scene.words.Store(4, 9);
}
