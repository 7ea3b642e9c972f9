#version 450
// A sampler's index is worked out once and first, though a rectangle's lookup and a gather with four offsets name it again.
// targets: wgsl glsl msl
// expect: _ _ 2 1
uniform sampler2D flats[1];
uniform sampler2DRect rectangles[1];
out vec4 color;
int calls = 0;

int first() {
    calls++;
    return 0;
}

void main() {
    const ivec2 offsets[4] = ivec2[](ivec2(0), ivec2(0), ivec2(0), ivec2(0));
    float whole = texture(rectangles[first()], vec2(0.5)).x;
    float gathered = textureGatherOffsets(flats[first()], vec2(0.5), offsets).x;
    color = vec4(whole, gathered, calls, 1);
}
