// Colour spaces, and values that are packed into textures.
#if defined(UNITY_COLORSPACE_GAMMA)
#define unity_ColorSpaceGrey float4(0.5, 0.5, 0.5, 0.5)
#define unity_ColorSpaceDouble float4(2.0, 2.0, 2.0, 2.0)
#define unity_ColorSpaceDielectricSpec float4(0.220916301, 0.220916301, 0.220916301, 0.779083699)
#define unity_ColorSpaceLuminance float4(0.22, 0.707, 0.071, 0.0)
#define IsGammaSpace() true
#else
#define unity_ColorSpaceGrey float4(0.214041144, 0.214041144, 0.214041144, 0.5)
#define unity_ColorSpaceDouble float4(4.5947938, 4.5947938, 4.5947938, 2.0)
#define unity_ColorSpaceDielectricSpec float4(0.04, 0.04, 0.04, 0.96)
#define unity_ColorSpaceLuminance float4(0.0396819152, 0.45802179, 0.00609653955, 1.0)
#define IsGammaSpace() false
#endif

float GammaToLinearSpaceExact(float value) {
    if (value <= 0.04045) return value / 12.92;
    return value < 1.0 ? pow((value + 0.055) / 1.055, 2.4) : pow(value, 2.2);
}

float LinearToGammaSpaceExact(float value) {
    if (value <= 0.0031308) return max(12.92 * value, 0.0);
    return value < 1.0 ? 1.055 * pow(value, 1.0 / 2.4) - 0.055 : pow(value, 1.0 / 2.2);
}

// These two are approximations of the sRGB curve.
float3 GammaToLinearSpace(float3 color) { return color * (color * (color * 0.305306011 + 0.682171111) + 0.012522878); }
float3 LinearToGammaSpace(float3 color) { return max(1.055 * pow(max(color, 0.0), 1.0 / 2.4) - 0.055, 0.0); }

float Luminance(float3 color) { return dot(color, unity_ColorSpaceLuminance.rgb); }
float LinearRgbToLuminance(float3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.072175)); }

float3 DecodeHDR(float4 texel, float4 decoding) {
    float alpha = lerp(1.0, texel.a, decoding.w);
#if !defined(UNITY_COLORSPACE_GAMMA)
    alpha = pow(abs(alpha), decoding.y);
#endif
    return decoding.x * alpha * texel.rgb;
}

float4 UnityEncodeRGBM(float3 color, float range) {
    float3 scaled = color / range;
    float multiplier = ceil(max(max(scaled.r, scaled.g), max(scaled.b, 0.02)) * 255.0) / 255.0;
    return float4(scaled / multiplier, multiplier);
}

float3 DecodeLightmapRGBM(float4 texel, float4 decoding) { return DecodeHDR(texel, float4(decoding.xyz, 1.0)); }
float3 DecodeLightmapDoubleLDR(float4 texel, float4 decoding) { return decoding.x * texel.rgb; }

float3 DecodeLightmap(float4 texel, float4 decoding) {
#if defined(UNITY_LIGHTMAP_RGBM_ENCODING)
    return DecodeLightmapRGBM(texel, decoding);
#elif defined(UNITY_LIGHTMAP_DLDR_ENCODING)
    return DecodeLightmapDoubleLDR(texel, decoding);
#else
    return texel.rgb;
#endif
}

float3 DecodeLightmap(float4 texel) { return DecodeLightmap(texel, unity_Lightmap_HDR); }
float3 DecodeRealtimeLightmap(float4 texel) {
    return pow(unity_DynamicLightmap_HDR.x * texel.a * texel.rgb, unity_DynamicLightmap_HDR.y);
}

float3 DecodeDirectionalLightmap(float3 color, float4 direction, float3 normal) { return LightFromDirection(color, direction, normal); }

// A number from 0 to below 1, as digits in base 255.
float4 EncodeFloatRGBA(float value) {
    float4 digits = frac(value * float4(1.0, 255.0, 65025.0, 16581375.0));
    return digits - digits.yzww / 255.0;
}

float2 EncodeFloatRG(float value) {
    float2 digits = frac(value * float2(1.0, 255.0));
    return float2(digits.x - digits.y / 255.0, digits.y);
}

float DecodeFloatRGBA(float4 digits) { return dot(digits, 1.0 / float4(1.0, 255.0, 65025.0, 16581375.0)); }
float DecodeFloatRG(float2 digits) { return digits.x + digits.y / 255.0; }
float UnpackHeightmap(float4 texel) { return texel.r; }
float4 PackHeightmap(float height) { return height; }
float4 UnityEncodeCubeShadowDepth(float depth) { return depth; }
float UnityDecodeCubeShadowDepth(float4 texel) { return texel.r; }

// A view-space normal, by stereographic projection.
float2 EncodeViewNormalStereo(float3 normal) { return normal.xy / (normal.z + 1.0) / 1.7777 * 0.5 + 0.5; }

float3 DecodeViewNormalStereo(float4 texel) {
    float2 projected = (texel.xy * 2.0 - 1.0) * 1.7777;
    float scale = 2.0 / (dot(projected, projected) + 1.0);
    return float3(projected * scale, scale - 1.0);
}

float4 EncodeDepthNormal(float depth, float3 normal) {
    return float4(EncodeViewNormalStereo(normal), EncodeFloatRG(depth));
}

void DecodeDepthNormal(float4 texel, out float depth, out float3 normal) {
    depth = DecodeFloatRG(texel.zw);
    normal = DecodeViewNormalStereo(texel);
}

float3 NormalFromXY(float2 xy) { return float3(xy, sqrt(1.0 - saturate(dot(xy, xy)))); }
float3 UnpackNormalDXT5nm(float4 texel) { return NormalFromXY(texel.ag * 2.0 - 1.0); }

// x is in red or in alpha, and the other of the two is 1.
float3 UnpackNormalmapRGorAG(float4 texel) { return NormalFromXY(float2(texel.r * texel.a, texel.g) * 2.0 - 1.0); }

float3 UnpackNormalWithScale(float4 texel, float scale) {
#if !defined(UNITY_NO_DXT5nm)
    texel.r *= texel.a;
#endif
    return NormalFromXY((texel.rg * 2.0 - 1.0) * scale);
}

float3 UnpackNormal(float4 texel) {
#if defined(UNITY_NO_DXT5nm)
    return texel.rgb * 2.0 - 1.0;
#else
    return UnpackNormalmapRGorAG(texel);
#endif
}
