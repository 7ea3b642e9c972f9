// Shifts texture coordinates by a height map.
float3 GetViewDirectionTangentSpace(float4 tangent, float3 normal, float3 view) {
    float3 bitangent = cross(normal, tangent.xyz) * (tangent.w > 0.0 ? 1.0 : -1.0);
    return mul(float3x3(tangent.xyz, bitangent, normal), view) / length(normal);
}

float2 ParallaxOffset1Step(float height, float scale, float3 viewDirection) {
    float3 view = normalize(viewDirection);
    return (height - 0.5) * scale * view.xy / (view.z + 0.42);
}

float2 ParallaxMapping(Texture2D heights, SamplerState state, float3 view, float scale, float2 uv) {
    return ParallaxOffset1Step(heights.Sample(state, uv).g, scale, view);
}
