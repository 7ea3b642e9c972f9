#version 330
// FXC folds the negation of a large unsigned constant to the wrong value.
// expect: 2 10 7 1
out vec4 color;
void main() {
    uvec3 negated = -(~uvec3(1u, 9u, 6u));
    color = vec4(negated, 1);
}
