#version 330
// A function that is defined after its caller may use a global that is declared after it too.
// expect: 6 3 0 1
out vec4 color;
float bump();
float unused_and_never_defined(float);
void main() {
    float first = bump();
    color = vec4(bump(), first, 0, 1);
}
float total = 0.0;
float bump() { return total += 3.0; }
