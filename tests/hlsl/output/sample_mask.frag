// GLSL's mask is an array of one element, made from the input.
// valid: hlsl
#version 450
out vec4 color;

void main() { color = vec4(gl_SampleMaskIn[0]); }
