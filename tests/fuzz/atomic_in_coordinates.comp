// valid: glsl msl
#version 450
layout(binding = 0, r32ui) uniform uimage2DArray counts;
layout(local_size_x = 1) in;
void main() { imageAtomicAdd(counts, ivec3(imageAtomicAdd(counts, ivec3(0), 1u)), 2u); }
