#version 450
// targets: glsl
// error: 6:43 cannot be chosen at run time
uniform Light { vec4 color; } lights[2];
out vec4 color;
void main() { color = (gl_FragCoord.x > 1 ? lights[0] : lights[1]).color; }
