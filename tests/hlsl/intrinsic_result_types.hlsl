// The results are floats for bools, and for the determinant of an int; that of dst has its arguments' type.
// set yes: 1
// set n: 3
// expect: 1.5 1.5 1 4.5
bool yes;
int n;
float4 main() : SV_Target {
    float of_bools = abs(yes) / 2 + mad(yes, yes, !yes) / 2 + max(yes, !yes) / 2;
    float3 v = n;
    return float4(of_bools, determinant(n) / 2, (dst((int4)n, (int4)n) / 2).z, (float)(mul(float1x3(v), float3x1(v)) / 6));
}
