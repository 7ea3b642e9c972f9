// set x: 1
// expect: 0 -1 0 1
#version 450
uniform float x;
out vec4 color;
void main() { color = vec4(dFdx(1.0), refract(-x, x, 0.5), fwidth(2.0), 1); }
