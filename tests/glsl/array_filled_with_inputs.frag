#version 450
// FXC refuses to index an array whose elements are all inputs, even where each is stored by itself.
// varying a: 1 2 3 4
// varying b: 5 6 7 8
// varying c: 9 10 11 12
// set which: 1
// expect: 5 6 7 8
in vec4 a, b, c;
uniform int which;
out vec4 color;
void main() {
    vec4 taps[3];
    taps[0] = a;
    taps[1] = b;
    taps[2] = c;
    color = taps[which];
}
