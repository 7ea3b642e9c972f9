// error: 4:43 cannot compare with a 3D texture
Texture3D volume;
SamplerComparisonState less;
float4 main() : SV_Target { return volume.SampleCmp(less, 0, 0); }
