#version 330
// Only the switch that FXC would get wrong becomes branches.
// targets: hlsl
// set first: 1
// set second: 2
// contains: switch (first)
// lacks: switch (second)
// expect: 4 1 7 1
uniform int first, second;
out vec4 color;
void main() {
    float values[2] = float[2](1.0, 2.0), picked = 0.0;
    switch (first) {
    case 0: picked = 3.0; break;
    case 1: picked = 4.0; break;
    }
    switch (second) {
    case 0: break;
    case 2: values[first] += 5.0; break;
    }
    color = vec4(picked, values[0], values[1], 1);
}
