// The rules, constant conditions and dead code.
// flags: -O
// set x: 3
// set v: 1 2 2
// expect: 9 64 81 2
// expect target1: 9 2 1 9
// expect target2: 0.75 1 6 1
// lacks: pow(
// lacks: length(
// lacks: never_read
// snapshot: wgsl
float x;
float3 v;

void main(float4 unread : SV_Position, out float4 a : SV_Target0, out float4 b : SV_Target1, out float4 c : SV_Target2) {
    float never_read = sin(x);
    a = cos(x);
    a = float4(pow(x, 2), pow(x + 1, 3), pow(x, 4), pow(x + 1, 0.5));
    b = float4(length(v) * length(v), log(x + 1) / log(2.0), clamp(x, 0, 1), abs(x) * abs(x));
    float3 unit = normalize(v);
    c = float4(x / 4, x / 3, x * 1 * (1.5 + 0.5), 3 * normalize(unit).x);
    if (2 < 1) c = 0;
}
