// Constants that glslang cannot evaluate, some of them not finite, and others that are made from them.
// set x: 1
// expect: 3 1 4 6
static const float2x2 TURNED = transpose(float2x2(1, 2, 3, 4));
static const float2x2 SQUARED = TURNED * TURNED;
static const float HUGE = asfloat(0x7f800000);
static const float BELOW = -HUGE;
static float bits = countbits(7u) + sinh(0.0);
float x;
float4 main() : SV_Target {
    const float ONE = asfloat(0x3f800000), LOW = asfloat(0xff800000);
    return float4(TURNED[0][1], clamp(x, max(BELOW, LOW), HUGE) * ONE, SQUARED[1][0], 2 * bits);
}
