// The C preprocessor's rules, and FXC's one difference: it expands the operands of ##.
// targets: wgsl hlsl
// expect: 12 49 9 25
#define JOIN(a, b) a##b
#define ONE 1
#define APPLY(f, x) f(x)
#define SQUARE(x) ((x) * (x))
#define NOTHING
#define LATE SQUARE
#define SUM3(a, b, c) (a + b + c)
static const float self = 4;
#define self (self + 1)

#if (-1 < 0u) || 7 % -2 != 1 || (1 << 4 >> 2) != 4 || 010 != 8 || 0x1F != 31
#error arithmetic
#elif 0xFFFFFFFF + 1 != 0 || -1 != 0xFFFFFFFFu || 4000000000 < 0
#error 32 bits
#elif (0 && 1 / 0) || (1 ? 0 : 1 / 0) || UNDEFINED || !defined ONE || defined(TWO) || (2 | 1 ^ 3 & 6) != 3
#error logic
#endif

#if 0
A skipped group needn't be code. /*
#else
*/ "/*"
#if 1
#error nested
#else
#error nested
#endif
#elif 1
#define THREE 3
#elif 1 / 0
#else
#error else
#endif

#line 100
#if __LINE__ != 100
#error line
#endif

float4 main() : SV_Target {
    float spl\
it = LATE
        (THREE) NOTHING;
    return float4(JOIN(ONE, 2), APPLY(SQUARE, SUM3(1, max(2, 0), JOIN(, 4))), split, SQUARE(self).xx.y + 0.xx.x);
}
