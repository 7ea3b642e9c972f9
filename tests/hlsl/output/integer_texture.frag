#version 450
// Direct3D samples no integers, and takes no offset past 7.
// targets: hlsl
// texture numbers: 2x1 3 4
// texture wide: 16x1 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15
// sampler: nearest
// expect: 3 4 9 1
uniform isampler2D numbers;
uniform sampler2D wide;
out vec4 color;
void main() {
    color = vec4(texture(numbers, vec2(0.25)).r, texture(numbers, vec2(0.75)).r, textureLodOffset(wide, vec2(0.03), 0.0, ivec2(9, 0)).r, 1);
}
