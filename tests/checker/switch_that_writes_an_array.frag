#version 330
// FXC drops a switch in which a later case writes an array and the first does not.
// set selector: 2
// set last: 8
// expect: 7 7 7 7
uniform int selector;
uniform float last;
out vec4 color;
void main() {
    float values[3] = float[3](1.0, 2.0, last);
    switch (selector) {
    case 0: break;
    case 2: values[2] -= 1.0; break;
    }
    color = vec4(values[2]);
}
