// FXC would take these numbers for uints.
// set x: -5
// expect: -80 -49 1 -1
#version 450
uniform int x;
out vec4 color;
void main() {
    int high, low;
    imulExtended(5, x, high, low);
    color = vec4(x * 0x10, (x & 0XFF) - 300, x < 0x2, high);
}
