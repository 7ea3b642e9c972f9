// A default may compare arrays, and may be made of what the output has no name for.
// expect: 1 0 3 3
#version 450
struct Pair { int a, b; };
const Pair PAIR = Pair(8, 9);
uniform bool same = PAIR == Pair(8, 9), differs = int[](1, 2) == int[](1, 3);
uniform int member = Pair(3, 4).a;
uniform float bits = uintBitsToFloat(0x40400000u);
out vec4 color;

void main() { color = vec4(same, differs, member, bits); }
