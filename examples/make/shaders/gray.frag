#version 330
#include "color space.glsl"

uniform sampler2D image;
in vec2 uv;
out vec4 color;

void main() { color = vec4(vec3(luminance(texture(image, uv).rgb)), 1.0); }
