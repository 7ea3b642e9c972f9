#version 330
// FXC drops a switch that has only a default, which a long run of cases that fall through would also become.
// expect: 9 5 14 1
out vec4 color;
void main() {
    int one = int(step(0.0, gl_FragCoord.x)), alone = 0, shared_label = 0, run = 0;
    switch (one) {
    default: alone = 9;
    }
    switch (one++) {
    case 0:
    default:
        shared_label = 5;
        if (one == 2) break;
        shared_label = 6;
    }
    switch (one) {
    case 1: run += 1;
    case 2: run += 2;
    case 3: run += 3;
    case 4: run += 4;
    case 5: run += 5; break;
    default: run = -1;
    }
    color = vec4(alone, shared_label, run, 1);
}
