// targets: hlsl
// error: 4:31 past the 8 locations
#version 450
layout(location = 8) out vec4 color;
void main() { color = vec4(1); }
