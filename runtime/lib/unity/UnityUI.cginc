// Clipping and detail textures for the user interface.
#define UNITY_UI_INCLUDED

float UnityGet2DClipping(float2 position, float4 rectangle) {
    return all(position >= rectangle.xy) && all(position <= rectangle.zw);
}

float4 UnityGetUIDiffuseColor(float2 position, sampler2D mainTexture, sampler2D alphaTexture, float4 added) {
    return float4(tex2D(mainTexture, position).rgb + added.rgb, tex2D(alphaTexture, position).r + added.a);
}

float3 UIGammaToLinear(float3 color) {
    return color <= 0.04045 ? color / 12.92 : pow((max(color, 0.0) + 0.055) / 1.055, 2.4);
}
