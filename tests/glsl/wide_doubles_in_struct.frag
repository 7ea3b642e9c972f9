// A dvec3 takes two locations.
// valid: glsl
// contains: layout(location = 5) flat in float
#version 450
struct Wide { dvec3 place; float weight; };
layout(location = 3) flat in Wide wide;
out vec4 color;
void main() { color = vec4(wide.place, wide.weight); }
