#version 450
layout(location = 2) in vec4 inValue;
layout(location = 0) out vec4 color;

void main() { color = inValue; }
