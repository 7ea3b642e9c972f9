// error: 12:13 no 'exp' takes
// error: 13:13 no 'textureQueryLod' takes
// error: 14:13 no 'textureQueryLevels' takes
// error: 15:5 r32i or r32ui
#version 450
uniform double wide;
uniform samplerBuffer texels;
uniform sampler2DRect rectangle;
layout(rgba32ui) uniform uimage2D counts;
out vec4 color;
void main() {
    color = exp(wide).xxxx;
    color = textureQueryLod(texels, 0.5).xyxy;
    color = textureQueryLevels(rectangle).xxxx;
    imageAtomicAdd(counts, ivec2(0), 1u);
}
