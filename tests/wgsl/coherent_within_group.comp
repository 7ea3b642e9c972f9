// Within a workgroup, every target makes a write visible after a barrier.
// set values: 0 0 0 0
// expect values: 4 3 2 1
#version 450
layout(local_size_x = 4) in;
layout(binding = 0) coherent buffer Data { uint values[4]; };

void main() {
    uint index = gl_LocalInvocationIndex;
    values[index] = index + 1u;
    memoryBarrierBuffer();
    barrier();
    uint mirrored = values[3u - index];
    memoryBarrierBuffer();
    barrier();
    values[index] = mirrored;
}
