// What feeds a hash, a precise value, a rounding or a comparison keeps its last bits, through variables and calls.
// targets: wgsl
// flags: --approximate
// contains: seed, 0.5)
// contains: exact, 0.5)
// contains: cell / 3.0
// contains: turns / 7.0
// contains: sqrt(
// lacks: asin(
// lacks: free, 0.5)
float hash(float n) { return frac(sin(n) * 43758.5); }

float4 main(float seed : A, float exact : B, float cell : C, float turns : D, float free : E) : SV_Target {
    float spread = pow(seed, 0.5);
    precise float kept = pow(exact, 0.5);
    return float4(hash(spread + 1), kept, floor(cell / 3) + (turns / 7 >= 1), pow(free, 0.5) + asin(free));
}
