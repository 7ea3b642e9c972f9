// A negative float converts to the uint zero. FXC emits ftou for it, which Wine runs without the clamp.
// targets: -hlsl
// set x: -3.5 2.5
// expect: 0 2 0 1
float2 x;
float4 main() : SV_Target { return float4((uint2)x, uint(x.x * 1e6), 1); }
