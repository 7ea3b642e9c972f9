// bytes words: 7u
// expect-bytes words: 8u
struct Nothing {};
struct Counted { Nothing nothing; uint count; };
RWByteAddressBuffer words;
[numthreads(1, 1, 1)]
void main() { words.Store(0, words.Load<Counted>(0).count + 1); }
