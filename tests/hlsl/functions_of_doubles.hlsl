// HLSL computes these in 32 bits.
// targets: glsl hlsl
// set x: 2
// expect: 4 0.9093 -0.4161 12
float x;
float4 main() : SV_Target {
    double wide = x, sine, cosine;
    sincos(wide, sine, cosine);
    return float4(exp2(wide), sine, cosine, ldexp(3, wide));
}
