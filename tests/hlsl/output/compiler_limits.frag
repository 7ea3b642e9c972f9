#version 450
// What FXC or DXC would refuse as it stands.
// targets: hlsl
// size: 4x1
// set at: 1
// set zero: 0
// expect 0,0: 0 7 1 0
// expect 1,0: 5 6 3 2
// expect 2,0: 4 1 1 0.841471
// expect 3,0: 1 20 3 1
// contains: [loop] for
uniform int at;
uniform float zero;
out vec4 color;

struct Row { float cells[3]; };

void set(out float x) { x = 7.0; }
float[2] pair(float x) { return float[](x, x + 1.0); }
float pick(int x) { return 1.0; }
float pick(uint x) { return 2.0; }

float search() {
    for (float x = zero;; x++)
        if (x > 2.5) return x;
}

void main() {
    int pixel = int(gl_FragCoord.x);
    if (pixel == 0) {
        color = vec4(0);
        set(color[at]);
        color[at + 1]++;
    } else if (pixel == 1) {
        mat2 m = mat2(0);
        Row row = Row(float[](0.0, 0.0, 0.0));
        m[at][at] = 5.0;
        row.cells[at] = pair(5.0)[at];
        color = vec4(m[1][1], row.cells[1], search(), pick(1u));
    } else if (pixel == 2) {
        int i = 4, turns = 0;
        for (int i = 0; i < at + 1; i++) {
            switch (i) {
            case 0: continue;
            }
            turns++;
        }
        color = vec4(i, turns, isnan(intBitsToFloat(-at)), sin(at > 0 ? 1.0 : 2.0));
    } else {
        color = vec4(mix(vec3(1, 2, 3), vec3(10, 20, 30), equal(ivec3(0, 1, 2), ivec3(at))), gl_FragCoord.w);
    }
}
