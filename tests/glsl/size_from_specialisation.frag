#version 450
// A specialisation constant that sizes an array keeps its default.
// warning: 11:17 COUNT
// expect: 6 3 0 1
layout(constant_id = 0) const int COUNT = 3;
const int TWICE = COUNT * 2;
layout(location = 0) out vec4 color;


void main() {
    float values[TWICE];
    color = vec4(values.length(), COUNT, 0, 1);
}
