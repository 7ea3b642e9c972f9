// Shadertoy tone-maps with tanh of very large sums, where a quotient of exponentials would be NaN.
// targets: +essl100
// set x: 1000
// expect: 1 -1 1 0.4621
#version 300 es
precision highp float;
uniform float x;
out vec4 color;
void main() { color = tanh(vec4(x, -x, x / 11.0, 500.0 / x)); }
