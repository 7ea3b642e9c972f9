// A cbuffer with a packoffset keeps no precisions apart, so one struct has two layouts.
// bytes Placed: 1.0 _ _ 2.0
// bytes Plain: 3.0 _ _ 9.0 4.0
// expect: 1 2 3 4
struct Pair { min16float3 low; float full; float more; float4 last; };
cbuffer Placed { Pair placed : packoffset(c0); };
cbuffer Plain { Pair plain; };
float4 main() : SV_Target { return float4(placed.low.x, placed.full, plain.low.x, plain.full); }
