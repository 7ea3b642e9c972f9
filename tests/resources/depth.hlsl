// A compared texture can be sampled plainly too, even by a function that is also given a colour texture.
// targets: -essl300
// texture color: 1x1 2
// texture shadow: 1x1 0.5
// sampler compare: less
// manifest wgsl resources.shadow: {"sample_type": "depth"}
// manifest wgsl resources.color: {"sample_type": "float"}
// manifest wgsl resources.plain: {"sampler_type": "filtering"}
// manifest wgsl resources.plain_unfiltered: {"sampler_type": "non-filtering"}
// expect: 1 0 0.5 2
Texture2D color, shadow;
SamplerState plain;
SamplerComparisonState compare;

float red(Texture2D image, SamplerState state) { return image.SampleLevel(state, 0.5, 0).x; }

float4 main() : SV_Target {
    float lit = shadow.SampleCmp(compare, 0.5, 0.25), unlit = shadow.SampleCmpLevelZero(compare, 0.5, 0.75);
    return float4(lit, unlit, red(shadow, plain), red(color, plain));
}
