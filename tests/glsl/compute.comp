#version 450
// Shared memory with atomics and barriers, counters, images, and the length of a run-time array.
// targets: +vulkan
// dispatch: 2 1 1
// size: 8x1
// expect sums: 6 22
// expect visits: 8
// expect size: 4
// expect picture: 0 0 0 1  1 0 0 1  2 0 0 1  3 0 0 1  4 1 0 1  5 1 0 1  6 1 0 1  7 1 0 1
layout(local_size_x = 4) in;
layout(binding = 0, offset = 0) uniform atomic_uint visits;
layout(std430, binding = 1) buffer Results { uint size; uint sums[]; };
layout(rgba32f, binding = 2) writeonly uniform image2D picture;
shared uint total;

void paint(writeonly image2D canvas, vec4 color) { imageStore(canvas, ivec2(gl_GlobalInvocationID.xy), color); }

void main() {
    if (gl_LocalInvocationIndex == 0u) total = 0u;
    barrier();
    atomicAdd(total, gl_GlobalInvocationID.x);
    atomicCounterIncrement(visits);
    paint(picture, vec4(gl_GlobalInvocationID.x, gl_WorkGroupID.x, 0, 1));
    memoryBarrierShared();
    barrier();
    if (gl_LocalInvocationIndex == 0u && sums.length() > 1) {
        sums[gl_WorkGroupID.x] = total;
        size = gl_WorkGroupSize.x;
    }
}
