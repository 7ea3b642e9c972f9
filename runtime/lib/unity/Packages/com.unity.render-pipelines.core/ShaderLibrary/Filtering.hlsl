// Bicubic filtering from four bilinear taps.
#define UNITY_FILTERING_INCLUDED

// `size` is the width and the height, and then their reciprocals.
float4 SampleTexture2DBicubic(Texture2D image, SamplerState state, float2 uv, float4 size, float2 lastUV, uint slice) {
    float2 texel = uv * size.xy - 0.5, after = frac(texel), before = 1.0 - after;
    float2 first = before * before * before / 6.0, last = after * after * after / 6.0;
    float2 low = first + 2.0 / 3.0 - after * after + 3.0 * last;
    float2 from = min((floor(texel) + 0.5 - first / low) * size.zw, lastUV);
    float2 to = min((floor(texel) + 1.5 + last / (1.0 - low)) * size.zw, lastUV);
    float4 lower = lerp(image.SampleLevel(state, float2(to.x, from.y), 0.0), image.SampleLevel(state, from, 0.0), low.x);
    float4 upper = lerp(image.SampleLevel(state, to, 0.0), image.SampleLevel(state, float2(from.x, to.y), 0.0), low.x);
    return lerp(upper, lower, low.y);
}
