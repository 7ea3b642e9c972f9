#version 330
// A global's value needs a temporary.
// targets: wgsl glsl hlsl msl
// set scale: 2
// expect: 4 0 0 1
uniform float scale;
out vec4 color;
mat3 corner = mat3(mat4(scale) * mat4(scale));
void main() { color = vec4(corner[0], 1); }
