// A gather stands in for sampling integers, and it reads no level but the first.
// targets: wgsl hlsl
// error: 8:28 only at level 0
#version 450
uniform usampler2D counts;
out vec4 color;

void main() { color = vec4(textureLod(counts, vec2(0.5), 2.0)); }
