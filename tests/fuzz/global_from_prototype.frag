#version 330
// A global's value calls a function that is defined after it.
// expect: 7 4 0 1
out vec4 color;
float bump();
float total = 1.0;
float first = bump();
void main() { color = vec4(bump(), first, 0, 1); }
float bump() { return total += 3.0; }
