// A texture that is only compared with holds depths, whatever its declaration says.
// texture depths: 1x1 0.5
// sampler less: less
// expect: 1 0 1 1
Texture2D<int4> depths;
SamplerComparisonState less;
float4 main() : SV_Target {
    uint width, height;
    depths.GetDimensions(width, height);
    return float4(depths.SampleCmp(less, 0.5, 0.25), depths.SampleCmpLevelZero(less, 0.5, 0.75), width, height);
}
