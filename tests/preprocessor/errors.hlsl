#define PAIR(a, a) a
#define OPEN(a b
#else
#frobnicate
#if 1 +
#endif
#if 4 / (2 - 2)
#endif
#if MISSING(1)
#endif
#define TWO(a, b)
TWO(1)
#error stop here
#define AGAIN 1
#define AGAIN 2
float4 main() : SV_Target { return 1; }
#ifdef AGAIN
// Every error of the preprocessor is reported, and not only the first.
// targets: wgsl
// error: 1:17 two parameters
// error: 2:16 expected ',' or ')'
// error: 3:2 has no #if
// error: 4:2 no directive
// error: 5:8 expected an integer
// error: 7:7 divides by zero
// error: 9:5 no macro 'MISSING'
// error: 12:1 takes 2 arguments, not 1
// error: 13:2 stop here
// warning: 15:9 defined again
// error: 17:2 no #endif
