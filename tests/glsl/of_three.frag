#version 450
// set v: 5 1 3
// expect: 1 3 5 1
#extension GL_AMD_shader_trinary_minmax : require
uniform vec3 v;
out vec4 color;
void main() { color = vec4(min3(v.x, v.y, v.z), mid3(v.x, v.y, v.z), max3(v.x, v.y, v.z), 1); }
