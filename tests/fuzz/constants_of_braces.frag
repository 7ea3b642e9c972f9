// HLSL's braces are no expression, so what a global constant makes of them is worked out.
// expect: 2 5 0 1
#version 450
struct Count { int number; };
const Count INDEXED = Count(int[](1, 2)[1]);
const Count ADDED = Count(Count(3).number + INDEXED.number);
const Count COMPARED = Count(int(Count(1) == Count(2)));
const Count CHOSEN = true ? Count(1) : Count(2);
const Count PICKED = Count[](Count(7), CHOSEN)[1];
out vec4 color;

void main() { color = vec4(INDEXED.number, ADDED.number, COMPARED.number, PICKED.number); }
