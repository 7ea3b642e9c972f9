#version 450
// Projection, offsets, rounded layers, rectangles, gathers and shadows.
// targets: wgsl glsl essl310 vulkan msl
// texture strip: 4x1 1 2 3 4
// texture rectangle: 4x1 10 20 30 40
// texture layers: 1x1x3 5 6 7
// texture square: 2x2 1 2 3 4
// texture shadow: 1x1 0.5
// sampler: nearest
// expect: 2 4 3 30
// expect target1: 7 1 0 4
// expect target2: 1 2 3 4
uniform sampler2D strip, square;
uniform sampler2DRect rectangle;
uniform sampler2DArray layers;
uniform sampler2DShadow shadow;
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;
layout(location = 2) out vec4 third;

void main() {
    first.x = textureProj(strip, vec4(1.5, 2, 99, 4)).x;
    first.y = textureLodOffset(strip, vec2(0.375, 0.5), 0, ivec2(2, 0)).x;
    first.z = texelFetchOffset(strip, ivec2(1, 0), 0, ivec2(1, 0)).x;
    first.w = texture(rectangle, vec2(2.5, 0.5)).x;
    second.x = texture(layers, vec3(0.5, 0.5, 1.6)).x;
    second.y = textureProj(shadow, vec4(1, 1, 0.8, 2));
    second.z = textureLod(shadow, vec3(0.5, 0.5, 0.8), 0);
    second.w = textureSize(strip, 0).x;
    const ivec2 corners[4] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1));
    third = textureGatherOffsets(square, vec2(0.5), corners);
}
