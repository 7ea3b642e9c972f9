// A workgroup whose size is a specialisation constant keeps the default.
// warning: 6:26 keeps its default
// expect-bytes Sizes: 2u 1u
// bytes Sizes: 0u 0u
#version 450
layout(local_size_x = 2, local_size_x_id = 7) in;
layout(binding = 0) buffer Sizes { uint sizes[2]; };
void main() { sizes[gl_LocalInvocationID.x] = gl_WorkGroupSize[gl_LocalInvocationID.x]; }
