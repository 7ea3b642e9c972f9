// error: 4:6 only a fragment shader can discard
void test(float x) { clip(x); }
[numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex) { test(index - 1.0); }
