#version 450
// error: 3:31 an array of arrays of blocks
uniform Light { vec4 color; } lights[3][4];
out vec4 color;
void main() { color = lights[0][1].color; }
