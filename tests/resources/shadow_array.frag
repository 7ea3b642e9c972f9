// An array of shadow maps takes its layer before the reference. A half goes to the even layer.
// texture shadows: 1x1x2 0.25 0.75
// sampler shadows: less
// expect: 0 1 1 0
#version 450
layout(binding = 0) uniform sampler2DArrayShadow shadows;
layout(location = 0) out vec4 color;

void main() {
    color.x = texture(shadows, vec4(0.5, 0.5, 0.5, 0.5));
    color.y = texture(shadows, vec4(0.5, 0.5, 1, 0.5));
    color.z = textureGrad(shadows, vec4(0.5, 0.5, 0.6, 0.5), vec2(0), vec2(0));
    color.w = textureGrad(shadows, vec4(0.5, 0.5, 1, 0.9), vec2(0), vec2(0));
}
