#version 450
// Each block in an array of arrays is a buffer of its own.
// targets: +vulkan
// bytes Light[0][1]: 1 2 3 4
// bytes Light[2][3]: 10 20 30 40
// expect: 11 22 33 44
uniform Light { vec4 color; } lights[3][4];
out vec4 color;
void main() { color = lights[0][1].color + lights[2][3].color; }
