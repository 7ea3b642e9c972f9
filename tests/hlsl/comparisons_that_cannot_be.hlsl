// error: 7:19 cannot compare with a 3D texture
// error: 8:19 one of integers
Texture3D volume;
Texture2D<int> counts;
SamplerComparisonState less;
float4 main() : SV_Target {
    return volume.SampleCmp(less, 0, 0) +
           counts.SampleCmpLevelZero(less, 0, 0);
}
