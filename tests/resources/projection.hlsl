// A projected lookup divides by w, and a plain `sampler` can be passed as a sampler2D.
// texture image: 2x1 1 2
// expect: 2 1 2 1
sampler image;

float projected(sampler2D source, float4 at) { return tex2Dproj(source, at).x; }

float4 main() : COLOR {
    return float2(projected(image, float4(0.15, 0, 9, 0.2)), projected(image, float4(0.75, 0, 1, 4))).xyxy;
}
