#version 330
// A name that a loop declared may be declared again after it, which FXC does not allow.
// expect: 3 7 0 1
out vec4 color;
void main() {
    int sum = 0;
    for (int i = 0; i < 3; i++) sum += i;
    int i = 7;
    color = vec4(sum, i, 0, 1);
}
