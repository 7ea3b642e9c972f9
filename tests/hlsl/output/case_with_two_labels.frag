#version 330
// FXC drops the second label of a case in a switch that stands in a branch whose condition is constant.
// set count: 0
// expect: 1 1 1 1
#define QUALITY 2
uniform int count;
out vec4 color;
void main() {
    float picked = 7.0;
    if (QUALITY == 1) {
        picked = 5.0;
    } else {
        switch (~count & 3) {
        case 2:
        case 3: picked = 1.0; break;
        }
    }
    color = vec4(picked);
}
