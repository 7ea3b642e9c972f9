// A macro may wrap mainImage, a list of names may start with a comma, and a constant may be made from bits.
// expect: 3 1 2 1
#define mainImage inner(out vec4 color, vec2 at); \
    void mainImage(out vec4 color, vec2 at) { inner(color, at); color.x += 2.0; } \
    void inner
const float TWO = uintBitsToFloat(0x40000000u);
void mainImage(out vec4 color, vec2 at) {
    float, one = step(0.0, at.x);
    color = vec4(one, one, TWO, 1);
}
