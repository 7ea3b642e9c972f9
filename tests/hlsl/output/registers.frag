#version 450
layout(location = 1) in vec2 second;
layout(location = 3) flat in int number;
out vec4 color;

void main() { color = vec4(second, number, gl_FragCoord.w); }
