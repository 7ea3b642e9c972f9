// WGSL's exchange is weak, so it is written as a loop.
// targets: wgsl
// bytes words: 5u 0u 0u
// expect-bytes words: 9u 5u 9u
RWStructuredBuffer<uint> words;

[numthreads(1, 1, 1)]
void main() {
    uint first, second;
    InterlockedCompareExchange(words[0], 5, 9, first);
    InterlockedCompareExchange(words[0], 5, 7, second);
    words[1] = first;
    words[2] = second;
}
