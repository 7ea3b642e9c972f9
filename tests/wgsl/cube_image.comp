#version 450
// A cube image is an array of faces.
// valid: wgsl
// contains: texture_storage_2d_array
layout(local_size_x = 1) in;
layout(rgba8, binding = 0) writeonly uniform imageCube sky;

void main() { imageStore(sky, ivec3(gl_GlobalInvocationID), vec4(imageSize(sky), 0.0, 1.0)); }
