// Normals as textures hold them.
#define UNITY_PACKING_INCLUDED

float3 UnpackNormalRGBNoScale(float4 texel) { return texel.rgb * 2.0 - 1.0; }
float3 UnpackNormalRGB(float4 texel, float scale = 1.0) { return UnpackNormalRGBNoScale(texel) * float3(scale, scale, 1.0); }

// z is found before x and y are scaled.
float3 UnpackNormalAG(float4 texel, float scale = 1.0) {
    float2 xy = texel.ag * 2.0 - 1.0;
    return float3(xy * scale, max(sqrt(1.0 - saturate(dot(xy, xy))), 1e-16));
}

float3 UnpackNormalmapRGorAG(float4 texel, float scale = 1.0) { return UnpackNormalAG(float4(texel.rgb, texel.a * texel.r), scale); }

float3 UnpackNormalScale(float4 texel, float scale) {
#if defined(UNITY_NO_DXT5nm)
    return UnpackNormalRGB(texel, scale);
#else
    return UnpackNormalmapRGorAG(texel, scale);
#endif
}

float3 UnpackNormal(float4 texel) { return UnpackNormalScale(texel, 1.0); }

float2 PackNormalOctQuadEncode(float3 normal) {
    float3 folded = normal / max(dot(abs(normal), 1.0), 1e-6);
    return folded.xy + (folded.xy >= 0.0 ? 1.0 : -1.0) * saturate(-folded.z);
}

float3 UnpackNormalOctQuadEncode(float2 folded) {
    float z = 1.0 - abs(folded.x) - abs(folded.y);
    return normalize(float3(folded - (folded >= 0.0 ? 1.0 : -1.0) * max(-z, 0.0), z));
}

float2 PackNormalOctRectEncode(float3 normal) {
    float3 folded = normal / dot(abs(normal), 1.0);
    float across = saturate(0.5 - 0.5 * folded.x + 0.5 * folded.y);
    return float2(folded.z < 0.0 ? -across : across, folded.x + folded.y);
}
