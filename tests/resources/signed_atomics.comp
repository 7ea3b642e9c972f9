// A signed minimum stays signed in shared memory, and in a block that HLSL has to keep as bytes.
// Wine's Direct3D has no signed atomics to run that with.
// targets: wgsl glsl essl310 msl
// bytes Data: 5i 0i
// expect low: -3
// expect rest: -2
#version 310 es
layout(local_size_x = 4) in;
layout(std430, binding = 0) buffer Data { int low; int rest[]; };
shared int lowest;

void main() {
    int index = int(gl_LocalInvocationIndex);
    if (index == 0) lowest = 0;
    barrier();
    atomicMin(low, -index);
    atomicMin(lowest, 1 - index);
    barrier();
    if (index == 0) rest[0] = lowest;
}
