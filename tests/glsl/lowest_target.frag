#version 450
// A refusal names the feature, and the lowest target that has it.
// targets: essl100 essl300 glsl330
// error essl100: 14:13 texelFetch; the lowest target that has it is essl300
// error essl100: 14:50 textureGather; the lowest target that has it is essl310
// error essl100: 14:83 textureQueryLod; the lowest target that has it is glsl
// error essl300: 14:50 textureGather; the lowest target that has it is essl310
// error essl300: 14:83 textureQueryLod; the lowest target that has it is glsl
// error glsl330: 14:83 textureQueryLod; the lowest target that has it is glsl
uniform sampler2D image;
out vec4 color;

void main() {
    color = texelFetch(image, ivec2(0), 0)     + textureGather(image, vec2(0))  + textureQueryLod(image, vec2(0)).x;
}
