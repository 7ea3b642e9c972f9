#version 330
// The qualifiers move the origin and the centres, and leave the direction of derivatives alone.
// targets: wgsl glsl essl300
// size: 2x4
// expect 1,3: 1 3 -1 1
layout(origin_upper_left, pixel_center_integer) in vec4 gl_FragCoord;
out vec4 color;

void main() { color = vec4(gl_FragCoord.xy, dFdy(gl_FragCoord.y), 1); }
