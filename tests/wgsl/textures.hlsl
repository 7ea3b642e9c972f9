// The forms of sampling that WGSL has no function for.
// targets: wgsl
// texture ramp: 4x1 0.1 0.2 0.3 0.4
// texture counts: 2x2 1 2 3 4
// set shift: 2 0
// expect: 0.3 0.4 3 4
Texture2D ramp;
Texture2D<uint> counts;
SamplerState nearest;
int2 shift;

float4 main() : SV_Target {
    float2 uv = float2(0.125, 0.5);
    uint width, height;
    ramp.GetDimensions(width, height);
    return float4(ramp.SampleLevel(nearest, uv, 0, shift).x, ramp.Sample(nearest, uv, shift + int2(1, 0)).x,
                  counts.SampleLevel(nearest, float2(0.4, 0.6), 0), width);
}
