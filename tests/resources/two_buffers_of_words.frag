#version 450
#extension GL_EXT_scalar_block_layout : require
// A struct that no type of the target lays out rightly makes each of its buffers an array of words, not only the first.
// bytes First: 1.0 2.0 3.0
// bytes Second: 4.0 5.0 6.0
// expect: 2 4 5 6
struct Curve {
    float start;
    float points[20];
};
layout(std430, binding = 0) uniform First { Curve first; };
layout(std430, binding = 1) uniform Second { Curve second; };
layout(location = 0) out vec4 color;

void main() { color = vec4(first.points[0], second.start, second.points[0], second.points[1]); }
