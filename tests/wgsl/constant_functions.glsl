// Functions of constants, some of which naga cannot evaluate, in a constant and in code.
// targets: wgsl glsl essl300
// expect: 0.5 1 3 -2
const vec3 UP = vec3(0.0, 1.0, 0.0);
const float HALF = mix(0.0, 1.0, smoothstep(0.0, 2.0, 1.0));
const vec3 BOUNCE = reflect(-UP, UP) + refract(UP, UP, 0.0) + faceforward(UP, -UP, UP) + cross(UP, UP);
const mat2 TURN = transpose(inverse(mat2(0.0, 1.0, -1.0, 0.0))) * mat2(1.0) + mat2(0.0) * 2.0;
const vec2 TURNED = TURN * vec2(1.0, 0.0) * TURN;
const float OTHERS = length(UP) * distance(UP, -UP) * dot(normalize(UP), UP) + sign(-1.0) + step(0.5, fract(1.5)) + atan(0.0, 1.0) +
                     determinant(TURN) + radians(0.0) + tanh(0.0) + mod(4.0, 2.0) + (all(bvec2(true, false)) ? 1.0 : 0.0);

void mainImage(out vec4 color, in vec2 pixel) {
    color = vec4(HALF, BOUNCE.y * TURNED.x, OTHERS, mix(-4.0, 0.0, smoothstep(0.0, 1.0, 0.5)));
    for (int i = 0; i < 2; i++) {
        float fresh;
        fresh += 1.0;
        color.y *= fresh;
    }
}
