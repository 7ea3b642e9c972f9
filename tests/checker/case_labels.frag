// Not every compiler takes a part of a vector, an array or a struct, or a library call, as a case label.
// contains: PLAIN
// set chosen: 7
// expect: 3 3 3 3
#version 450
struct Pair { int a, b; };
const ivec2 VECTOR = ivec2(1, 2);
const int ARRAY[2] = int[](5, 6);
const Pair PAIR = Pair(8, 9);
const int DERIVED = VECTOR.y + 5, PLAIN = -4;
uniform int chosen;
out vec4 color;

void main() {
    const int larger = max(10, 11);
    switch (chosen) {
    case VECTOR.x: color = vec4(1); break;
    case ARRAY[0]: case PAIR.b: color = vec4(2); break;
    case DERIVED: color = vec4(3); break;
    case findMSB(4096): case (true ? PAIR : Pair(0, 0)).a + 5: case larger: case abs(-30): case PLAIN: color = vec4(4); break;
    }
}
