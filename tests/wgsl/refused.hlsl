// What WGSL cannot do is refused where it stands.
// targets: wgsl
// error: 8:19 compare with a level other than 0
Texture2D shadow;
SamplerComparisonState closer;

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return shadow.SampleCmpLevel(closer, uv, 0.5, 2);
}
