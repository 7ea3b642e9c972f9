// targets: wgsl
// error: 9:14 level clamp
// error: 10:5 groupshared
// error: 11:12 noise
Texture2D image;
SamplerState state;
float4 main() : SV_Target {
    uint local = 0;
    image   .SampleGrad(state, 0, 0, 0, 0, 1.5);
    InterlockedAdd(local, 1);
    return noise(1.0);
}
