// valid: glsl hlsl
// contains glsl: flat in double
// error hlsl: 5:11 cannot pass a double
#version 450
in double wide;
out vec4 color;
void main() { color = vec4(wide); }
