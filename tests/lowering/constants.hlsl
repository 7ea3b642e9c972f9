// Constant expressions that strict compilers refuse.
// set one: 1
// expect: -1 1 1 2
// expect target1: 0 4 0.15625 1
float one;

static const float FAR = 1.0 / 0.0;
static const float NEAR = 1.0 / FAR;
static const int COUNT = 0;

void main(out float4 a : SV_Target0, out float4 b : SV_Target1) {
    int i = int(one);
    a.x = sign((2147483647 + 1) / i);
    a.y = uint(i) + -1u == 0 && (1 << 31) < 0;
    a.z = FAR > 1e38 * one;
    a.w = i << 33;
    b.x = NEAR * one;
    b.y = clamp(one, 5, 4);
    b.z = smoothstep(2, 0, 1.5 * one);
    b.w = 1;
    if (one < 0) b.w = i / COUNT + i % COUNT + sqrt(-1.0) + pow(-2.0, 0.5) + log(0.0) + asin(2.0);
}
