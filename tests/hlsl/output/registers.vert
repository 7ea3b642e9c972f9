#version 450
// The fragment stage leaves out the first varying, which must not shift the registers of the rest.
// targets: hlsl
// with: registers.frag
// expect: 3 4 5 _
// contains: 1.0 / input.
layout(location = 0) out vec2 skipped;
layout(location = 1) out vec2 second;
layout(location = 3) flat out int number;

void main() {
    skipped = vec2(1, 2);
    second = vec2(3, 4);
    number = 5;
    gl_PointSize = 2.0;
    gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID >> 1) * 4 - 1, 0, 1) * 2.0;
}
