#version 330
// What GLSL ES 1.00 lacks is written in other ways. Each line adds 1 to a component.
// targets: essl100
// set one: 1
// set settings.gain: 2
// texture image: 1x1 5
// expect: 4 4 3 3
uniform int one;
uniform sampler2D image;
layout(std140) uniform Settings { float gain; } settings;
out vec4 color;

const float weights[3] = float[](1.0, 2.0, 4.0);

int pick(int n) {
    int sum = 0;
    switch (n) {
    case 1: sum += 1;
    case 2: sum += 2; break;
    default: sum = 9;
    }
    return sum;
}

void main() {
    float f = float(one);
    color = vec4(0);
    color.x += float(inverse(mat2(2.0 * f, 0, 0, 4)) == mat2(0.5, 0, 0, 0.25));
    color.x += float(transpose(mat2(f, 2, 3, 4))[0] == vec2(1, 3));
    color.x += float(roundEven(vec2(2.5, 3.5) * f) == vec2(2, 4) && trunc(-1.5 * f) == -1.0);
    color.x += float(abs(tanh(f) - 0.76159) < 1e-3);

    color.y += float(7 * one % 4 == 3);
    color.y += float(max(abs(-3 * one), 2) == 3 && clamp(one, 4, 5) == 4);
    color.y += float(pick(one) == 3);
    color.y += float(mat3x2(1, 2, 3, 4, 5, 6) * vec3(f) == vec2(9, 12));

    float unset[40], pair[2] = float[](f, 2.0);
    pair = float[](pair[1], pair[0]);
    unset[one] = 1.0;
    color.z += float(unset[39] == 0.0);
    color.z += float(pair[0] == 2.0 && pair[1] == 1.0);
    color.z += float(weights[one] == 2.0);

    color.w += float(texture(image, vec2(0.5)).x == 5.0);
    color.w += float(settings.gain == 2.0);
    color.w += float(mix(vec2(1, 2), vec2(3, 4), bvec2(one, 0)) == vec2(3, 2));
}
