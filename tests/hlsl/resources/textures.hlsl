// The methods of a texture object.
// size: 5x1
// targets: wgsl glsl hlsl msl
// texture image: 2x2 1 2 3 4
// texture image: 1x1 9
// sampler: nearest
// expect 0,0: 2 4 9 9
// expect 1,0: 3 4 9 9
// expect 2,0: 3 4 2 1
// expect 3,0: 2 2 1 2
// expect 4,0: 1 2 0 0
Texture2D<float> image;
SamplerState nearest;

struct Pair { Texture2D<float> image; SamplerState state; };
float sample_pair(Pair pair, float2 uv) { return pair.image.SampleLevel(pair.state, uv, 0); }

float4 main(float4 position : SV_Position) : SV_Target {
    float2 corner = 0.25;
    float4 sampled = float4(image.Sample(nearest, float2(0.75, 0.25)), image.Sample(nearest, corner, int2(1, 1)),
                            image.SampleLevel(nearest, corner, 1), image.SampleGrad(nearest, corner, float2(1, 0), float2(0, 1)));
    uint width, height, levels;
    float small_width, small_height;
    image.GetDimensions(width, height);
    image.GetDimensions(1, small_width, small_height, levels);
    Pair pair = {image, nearest};
    switch ((int)position.x) {
    case 0: return sampled;
    case 1: return float4(image[uint2(0, 1)], image.Load(int3(0, 0, 0), int2(1, 1)), image.Load(int3(0, 0, 1)), image.mips[1][uint2(0, 0)]);
    case 2: return image.Gather(nearest, 0.5);
    case 3: return float4(width, height, small_width, levels);
    default: return float4(sample_pair(pair, corner), sample_pair(pair, float2(0.75, 0.25)), 0, 0);
    }
}
