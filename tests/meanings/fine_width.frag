// A fine derivative differs within a quad.
// targets: -essl300
// size: 2x2
// expect 0,0: 2 0 0 0
// expect 1,1: 2 0 0 0
// expect 1,0: 3 0 0 0
// expect 0,1: 1 0 0 0
// contains hlsl: ddx_fine(
#version 450
out vec4 color;

void main() { color = vec4(fwidthFine(gl_FragCoord.x * gl_FragCoord.y), 0, 0, 0); }
