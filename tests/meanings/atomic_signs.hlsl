// The value's type says whether a minimum in a byte buffer is signed, and a uint makes any minimum unsigned.
// bytes words: 3i -2i 3i -2i 0i
// bytes numbers: -2i
// expect-bytes words: -7i 5i 3i -2i 3i
// expect-bytes numbers: 4i
RWByteAddressBuffer words;
RWStructuredBuffer<int> numbers;

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
    int before;
    words.InterlockedMin(0, -4 - (int)index);
    words.InterlockedMax(4, 5);
    words.InterlockedMin(8, -4 - index);
    words.InterlockedMax(12, 5u);
    words.InterlockedMax(8, -1, before);
    if (index == 0) words.Store(16, before);
    InterlockedMin(numbers[0], 4 + index);
}
