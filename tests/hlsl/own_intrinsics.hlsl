// FXC calls the file's own function wherever the arguments convert, even if the intrinsic takes them as they are.
// set u: 0.5 2 3 4
// set n: 1
// expect: 7 8 9 4
float4 u;
int n;
float3 saturate(float3 a) { return 7; }
float max(float a, float b) { return 8; }
half frac(half a) { return 9; }
// FXC would refuse this as recursion, so it was written for a compiler that takes the intrinsic.
float3 min(float3 a, float b) { return min(a, b.xxx) + min(a.x, b); }

float4 main() : SV_Target { return float4(saturate(u.x).x, max(n, 3), frac(u.y), min(u.wzy, 2).x); }
