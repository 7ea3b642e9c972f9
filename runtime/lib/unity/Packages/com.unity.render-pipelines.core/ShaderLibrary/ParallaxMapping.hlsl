// Shifts texture coordinates by a height map.
float3 GetViewDirectionTangentSpace(float4 tangent, float3 normal, float3 view) {
    return mul(CreateTangentToWorld(normal, tangent.xyz, FastSign(tangent.w)), view) / length(normal);
}

float2 ParallaxOffset1Step(float height, float scale, float3 viewDirection) {
    float3 view = normalize(viewDirection);
    return (height - 0.5) * scale * view.xy / (view.z + 0.42);
}

float2 ParallaxMapping(Texture2D heights, SamplerState state, float3 view, float scale, float2 uv) {
    return ParallaxOffset1Step(heights.Sample(state, uv).g, scale, view);
}
