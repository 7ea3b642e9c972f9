// An array with a stride of 4 cannot be in a uniform buffer of WGSL or HLSL, so a long one makes the buffer words.
// targets: wgsl hlsl msl
// set scale: 2
// set samples[17]: 5
// set turn: 1 2 3 4
// set index: 17
// set on: true
// expect results: 10 5 3 1
#version 450
layout(local_size_x = 1) in;
layout(push_constant) uniform Pushed {
    float scale;
    float samples[20];
    int index;
    layout(row_major) mat2 turn;
    bool on;
};
layout(std430, binding = 0) buffer Data { vec4 results; };

void main() {
    float copy[20] = samples;
    results = vec4(samples[index] * scale, copy[17], (turn * vec2(0, 1)).x, on);
}
