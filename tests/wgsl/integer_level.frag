// A gather stands in for sampling integers, and it reads no level but the first.
// targets: wgsl hlsl
// error: 11:18 only at level 0
// error: 12:19 only at level 0
// error: 13:19 only at level 0
#version 450
uniform usampler2D counts;
out vec4 color;

void main() {
    color = vec4(textureLod(counts, vec2(0.5), 2.0));
    color += vec4(texture(counts, vec2(0.5), 2.0));
    color += vec4(textureGrad(counts, vec2(0.5), vec2(0.0), vec2(1.0)));
}
