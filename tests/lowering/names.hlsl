// Names that a target reserves, and names that would hide something once the code is lowered.
// set one: 1
// expect: 3 2 6 0.25
// contains wgsl: let length = length(
// contains wgsl: fn filter_(
float one;

struct ref { float target, vec3; };

static float value = 5;

float filter(float loop) { return loop + 1; }
float twice(float x) { return 2 * x; }
float2 twice(float2 x) { return 2 * x; }

float4 main() : SV_Target {
    ref self = {one, 2};
    float __private = filter(self.vec3), _ = twice(one.xx).y;
    float length = length(float2(0, twice(one)));
    float fract = 1.25 * one, mix = 0, select = value + 1;
    float result = one > 0 ? select : mix;
    return float4(__private, lerp(_, length, mix), result, frac(fract));
}
