#version 330
// Every error is reported once, and reading goes on after a syntax error.
// targets: ir
// error: 19:9 'Light' is not declared
// error: 21:21 'brigthness' is not declared; did you mean 'brightness'?
// error: 22:10 cannot convert vec2 to vec3
// error: 24:5 is a ';' missing
// error: 25:11 'limit' is a constant
// error: 26:19 vec4 has no member 'xyzq'
// error: 27:5 'break' is outside
// error: 28:9 the index 2 is outside
// error: 29:13 no 'shade' takes (float, float)
// error: 30:11 already declared
// error: 31:5 condition must be a bool
out vec4 color;
const float limit = 1.0; float brightness(float x) { return x; }
vec4 shade(float x) { return vec4(x); }

uniform Light light;
void main() {
    float a = 2.0 * brigthness(1.0);
    vec3 b = vec2(a);
    a = 1.0
    a = 2.0;
    limit = 2.0;
    color = color.xyzq;
    break;
    b.xy[2] = 1.0;
    color = shade(a, a);
    float a;
    if (a) discard;
}
