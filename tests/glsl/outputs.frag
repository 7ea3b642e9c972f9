#version 400
// GLSL ES cannot index an output, or a list of samplers, by a variable.
// targets: essl300 glsl330 glsl
// set index: 1
// expect: 0 5 0 0
uniform int index;
uniform sampler2D images[2];
out vec4 color;

void main() {
    color = vec4(0);
    color[index] = 5.0 + texture(images[index], vec2(0.5)).x;
}
