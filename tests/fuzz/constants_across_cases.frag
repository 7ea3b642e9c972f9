// A constant that a later case uses moves out of the switch, and so do those that it is made of.
// DXC takes no label that comes from a local vector.
// set chosen: 7
// expect: 7 2 0 1
#version 450
const int DERIVED = 1;
uniform int chosen;
out vec4 color;

void main() {
    switch (chosen * DERIVED) {
    case 0:
        const ivec2 PAIR = ivec2(1, 2);
        const int DERIVED = PAIR.y + 5;
        color = vec4(PAIR.x);
        break;
    case DERIVED:
        color = vec4(DERIVED, 2, 0, 1);
    }
}
