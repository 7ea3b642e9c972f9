#version 450
// bytes Matrices: 0 0 0 0  0 0 0 0  0 0 0 0
// bytes Pairs: 1 2 3 4
// expect-bytes Matrices: 3 0 0 _  0 3 0 _  0 0 3 _
// expect-bytes Pairs: 1 2 3 6
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Matrices { mat3 matrices[]; };
layout(std430, binding = 1) buffer Pairs { float pairs[][2]; };
void main() {
    uint id = gl_GlobalInvocationID.x;
    matrices[id] = mat3(pairs[id + 1u][0]);
    pairs[id + 1u][1] += pairs[id][1];
}
