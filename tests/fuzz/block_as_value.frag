#version 450
// A block that is a statement, or follows a comma, leaves its effects and is not copied.
// targets: +essl310 -essl300
// expect: 0 0 4 1
uniform Light { vec4 color; } lights[2][2];
out vec4 color;
void main() {
    int i = 0;
    lights[i++][i++];
    color = vec4((i++, lights[0][i++ & 1]).color.xy, i, 1);
}
