#version 450
layout(binding = 1) uniform Values { vec2 unused; float far; } values;
layout(location = 0) in float received;
layout(location = 0) out vec4 color;

void main() { color = vec4(received, values.far, 0, 1); }
