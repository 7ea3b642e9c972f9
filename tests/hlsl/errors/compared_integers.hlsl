// error: 5:48 only a global texture of integers
// error: 7:68 holds no integers
Texture2D<int> counts, others;
SamplerComparisonState less;
float compare(Texture2D<int> map) { return map.SampleCmp(less, 0, 0); }
float4 main() : SV_Target {
    return compare(others) + counts.SampleCmp(less, 0, 0) + counts.Load(0);
}
