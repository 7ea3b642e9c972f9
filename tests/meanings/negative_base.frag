// GLSL leaves pow() of a negative base open, but compilers multiply out a small whole power and shaders rely on it.
// set x: -2
// expect: -2 4 9 16
#version 300 es
precision highp float;
uniform float x;
out vec4 color;
void main() { color = vec4(pow(x, 1.0), pow(x, 2.0), pow(x - 1.0, 2.0), pow(x, 4.0)); }
