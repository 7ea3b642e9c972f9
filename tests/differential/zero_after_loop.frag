#version 330
// FXC loses a zero that a loop stores, however it is spelled.
// targets: -hlsl
// set count: 2
// expect: 0 0 0 0
uniform int count;
out vec4 color;
void main() {
    vec4 value = vec4(3, 4, 5, 6);
    for (int i = 0; i < count; i++) value *= 0.0;
    color = value;
}
