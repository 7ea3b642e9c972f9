#version 300 es
// GLSL pastes before it expands, and a backslash continues a comment.
// targets: wgsl
// expect: 7 300 1 21
precision highp float;
#define JOIN(a, b) a##b
#define ONE 1
out vec4 color;

void main() {
    float ONE2 = 7.0; // The next line is part of this comment: \
    ONE2 = 0.0;
#line 20 1
    color = vec4(JOIN(ONE, 2), __VERSION__, GL_ES, __LINE__ + __FILE__);
}
