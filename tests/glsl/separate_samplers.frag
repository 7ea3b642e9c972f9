#version 450
// OpenGL gets one combined sampler for each pair in use, through calls too. Push and specialisation constants carry over.
// targets: wgsl glsl essl300 vulkan
// texture albedo: 2x1 0 1
// sampler: nearest
// set gain: 3
// expect: 1 1 6 2
// manifest glsl resources.0: {"name": "Push"}
// contains glsl: sampler2D albedo_blurry;
// contains vulkan: layout(constant_id = 4) const int FACTOR = 2;
// contains vulkan: push_constant
layout(push_constant) uniform Push { float gain; } push;
layout(constant_id = 4) const int FACTOR = 2;
layout(set = 1, binding = 0) uniform texture2D albedo;
layout(set = 1, binding = 1) uniform sampler sharp;
layout(set = 1, binding = 2) uniform sampler blurry;
layout(location = 0) out vec4 color;

float red(texture2D image, sampler state) { return texture(sampler2D(image, state), vec2(0.75)).x; }

void main() {
    color = vec4(red(albedo, sharp), red(albedo, blurry), push.gain * FACTOR, textureSize(sampler2D(albedo, sharp), 0).x);
}
