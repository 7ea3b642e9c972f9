#version 330
// Mesa 26.2 gets the optimised form of this wrong.
// flags: -O
// expect: 12 3 3 1
out vec4 color;
vec3 negated() {
    vec3 kept = vec3(4, -7, -3);
    return mod(-clamp(kept, -3.0, 5.0), 16.0);
}
void main() { color = vec4(negated(), 1); }
