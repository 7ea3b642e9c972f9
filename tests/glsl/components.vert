// Variables share a location by component, and an array of blocks has an array for each member.
// with: components.frag
// expect: 1 23 45 6
#version 450
layout(location = 0) out float one;
layout(location = 0, component = 2) out vec2 pair;
layout(location = 1) out Corner { float weight; flat int number; } corners[2];

void main() {
    one = 1.0;
    pair = vec2(2.0, 3.0);
    for (int i = 0; i < 2; i++) {
        corners[i].weight = 4.0 + float(i);
        corners[i].number = 5 + i;
    }
    gl_Position = vec4((gl_VertexID & 1) * 4 - 1, (gl_VertexID >> 1) * 4 - 1, 0, 1);
}
