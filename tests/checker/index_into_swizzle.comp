// A store through a swizzle and an index reaches the component that the swizzle names.
// bytes Data: 1.0 2.0 3.0 4.0 5u 6u 7u 8u
// expect-bytes Data: 9.0 2.0 13.0 4.0 5u 6u 9u 8u
#version 450
layout(std430) buffer Data { vec4 values; uvec4 counts; };
layout(local_size_x = 1) in;
void set(out float x) { x = 9.0; }
void main() {
    int one = int(gl_GlobalInvocationID.x) + 1;
    values.xz[1] += 10.0;
    set(values.yx[one]);
    atomicAdd(counts.wzx[one], 2u);
}
