Texture2D image : register(t3);
Texture2DArray layers;
Texture3D volume;
TextureCube sky;
Texture2D<float> shadow;
Texture2D<uint2> numbers;
SamplerState plain : register(s1);
SamplerComparisonState comparing;

float4 main(float4 position : SV_Position) : SV_Target {
    float2 uv = position.xy / float2(8, 4);
    uint pixel = uint(position.y) * 8 + uint(position.x);
    uint width, height, depth, levels;
    float3 size;
    image.GetDimensions(0, width, height, levels);
    layers.GetDimensions(size.x, size.y, size.z);
    float4 values[13] = {
        image.Sample(plain, uv).wzyx,
        image.Sample(plain, uv, int2(1, -1)),
        image.SampleLevel(plain, uv, 0),
        image.SampleBias(plain, uv, -1),
        image.SampleGrad(plain, uv, 0.01, 0.02),
        image.Load(int3(pixel & 1, 0, 0), int2(0, 1)),
        image.GatherGreen(plain, uv * 0.9),
        layers.Sample(plain, float3(uv, pixel & 1)),
        volume.Sample(plain, float3(uv, uv.x)),
        sky.Sample(plain, float3(uv - 0.3, 0.2)),
        float4(size, 0),
        float4(numbers[uint2(pixel & 1, 1)].yx, width + levels, height),
        image.GatherBlue(plain, uv * 0.9, int2(pixel & 1, -1)),
    };
    return values[pixel % 13];
}

float4 compare(float4 position : SV_Position) : SV_Target {
    float4 around = shadow.GatherCmp(comparing, 0.5, 0.5);
    return float4(shadow.SampleCmp(comparing, 0.75, 0.5), shadow.SampleCmpLevelZero(comparing, 0.25, 0.5), around.xz);
}
