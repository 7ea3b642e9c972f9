// A compare-and-exchange on a texture gives the value from before, and stores only if that was the expected one.
// targets: msl glsl hlsl
// texture counts: 2x1 5 6
// expect before: 5 6
// expect counts: 9 6
#version 450
layout(local_size_x = 1) in;
layout(binding = 0, r32ui) uniform uimage2D counts;
layout(binding = 1) buffer Result { uint before[2]; };

void main() {
    for (int x = 0; x < 2; x++) before[x] = imageAtomicCompSwap(counts, ivec2(x, 0), 5u, 9u);
}
