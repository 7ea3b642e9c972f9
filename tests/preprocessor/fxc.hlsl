// To FXC every number in an #if is unsigned, and brackets and braces hold their commas in a macro's argument.
// warning: 8:11 a negative number
// warning: 13:8 a negative number
// expect: 0 1 3 5
#define LEVEL (-1)
#define SAME(x) x
#define SECOND(a, b) b
#if LEVEL < 0
#define NEGATIVE 1
#else
#define NEGATIVE 0
#endif
#if -8 / 3 == 1431655762 && LEVEL == -1 && 1 - 2 + 3 > 1
#define UNSIGNED_QUOTIENT 1
#endif
float4 main() : SV_Target {
    float3 v = SAME({1, 2, 3});
    return float4(NEGATIVE, UNSIGNED_QUOTIENT, v.z, SECOND(v[0, 1], 5));
}
