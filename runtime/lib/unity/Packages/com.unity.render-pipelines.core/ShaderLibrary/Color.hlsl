// Colour spaces.
#define UNITY_COLOR_INCLUDED
#include "Common.hlsl"

float SRGBToLinear(float c) { return c <= 0.04045 ? c / 12.92 : pow(abs((c + 0.055) / 1.055), 2.4); }
float3 SRGBToLinear(float3 c) { return c <= 0.04045 ? c / 12.92 : pow(abs((c + 0.055) / 1.055), 2.4); }
float4 SRGBToLinear(float4 c) { return float4(SRGBToLinear(c.rgb), c.a); }

float LinearToSRGB(float c) { return c <= 0.0031308 ? c * 12.92 : 1.055 * pow(abs(c), 1.0 / 2.4) - 0.055; }
float3 LinearToSRGB(float3 c) { return c <= 0.0031308 ? c * 12.92 : 1.055 * pow(abs(c), 1.0 / 2.4) - 0.055; }
float4 LinearToSRGB(float4 c) { return float4(LinearToSRGB(c.rgb), c.a); }

float FastSRGBToLinear(float c) { return c * (c * (c * 0.305306011 + 0.682171111) + 0.012522878); }
float3 FastSRGBToLinear(float3 c) { return c * (c * (c * 0.305306011 + 0.682171111) + 0.012522878); }
float4 FastSRGBToLinear(float4 c) { return float4(FastSRGBToLinear(c.rgb), c.a); }

float FastLinearToSRGB(float c) { return saturate(1.055 * pow(abs(c), 1.0 / 2.4) - 0.055); }
float3 FastLinearToSRGB(float3 c) { return saturate(1.055 * pow(abs(c), 1.0 / 2.4) - 0.055); }
float4 FastLinearToSRGB(float4 c) { return float4(FastLinearToSRGB(c.rgb), c.a); }

float Gamma22ToLinear(float c) { return pow(abs(c), 2.2); }
float3 Gamma22ToLinear(float3 c) { return pow(abs(c), 2.2); }
float4 Gamma22ToLinear(float4 c) { return float4(Gamma22ToLinear(c.rgb), c.a); }

float LinearToGamma22(float c) { return pow(abs(c), 1.0 / 2.2); }
float3 LinearToGamma22(float3 c) { return pow(abs(c), 1.0 / 2.2); }
float4 LinearToGamma22(float4 c) { return float4(LinearToGamma22(c.rgb), c.a); }

float Gamma20ToLinear(float c) { return c * c; }
float3 Gamma20ToLinear(float3 c) { return c * c; }
float4 Gamma20ToLinear(float4 c) { return float4(Gamma20ToLinear(c.rgb), c.a); }

float LinearToGamma20(float c) { return sqrt(c); }
float3 LinearToGamma20(float3 c) { return sqrt(c); }
float4 LinearToGamma20(float4 c) { return float4(LinearToGamma20(c.rgb), c.a); }

float Luminance(float3 color) { return dot(color, float3(0.2126729, 0.7151522, 0.072175)); }
float Luminance(float4 color) { return Luminance(color.rgb); }

float3 RgbToHsv(float3 color) {
    float high = Max3(color.r, color.g, color.b), chroma = high - Min3(color.r, color.g, color.b);
    float3 sextants = (color.gbr - color.brg) / (chroma + 1e-10) + float3(0.0, 2.0, 4.0);
    float hue = high == color.r ? sextants.r : high == color.g ? sextants.g : sextants.b;
    return float3(frac(hue / 6.0), chroma / (high + 1e-4), high);
}

float3 HsvToRgb(float3 color) {
    float3 pure = saturate(abs(frac(color.x + float3(3.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0);
    return color.z * lerp(1.0, pure, color.y);
}

float RotateHue(float hue, float low, float high) { return hue < low ? hue + high : hue > high ? hue - high : hue; }
float3 FastTonemap(float3 color) { return color / (1.0 + Max3(color.r, color.g, color.b)); }
float3 FastTonemapInvert(float3 color) { return color / (1.0 - Max3(color.r, color.g, color.b)); }

float3 ApplyLut2D(Texture2D table, SamplerState state, float3 color, float3 scale) {
    float slice = color.b * scale.z;
    float2 uv = (color.rg * scale.z + 0.5) * scale.xy + float2(floor(slice) * scale.y, 0.0);
    return lerp(table.SampleLevel(state, uv, 0.0).rgb, table.SampleLevel(state, uv + float2(scale.y, 0.0), 0.0).rgb, frac(slice));
}
