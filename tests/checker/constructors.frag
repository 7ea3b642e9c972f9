#version 450
// Arguments are evaluated once and in order, even where one is split between columns.
// expect: 1234 2 1 56
layout(location = 0) out vec4 color;
float count = 0.0;
vec3 three() { count += 1.0; return vec3(count + 1.0, 3.0, 4.0); }
struct Sample { float weights[2]; vec2 at; };

void main() {
    float one = step(0.0, gl_FragCoord.x);
    mat2 m = mat2(count + one, three());
    vec2 cut = vec2(three());
    mat3 grown = mat3(m);
    Sample samples[] = {{{1.0, 5.0}, vec2(6.0)}};
    color = vec4(dot(vec4(m), vec4(1000, 100, 10, 1)), count, grown[2][2] + grown[0][2],
                 samples[0].weights[1] * 10.0 + samples[0].at.y * float(samples.length()));
}
