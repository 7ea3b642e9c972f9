// Colour grading by tonal range. Macros write the controls and the blend modes.
#include "ReShadeUI.fxh"
#include "ReShade.fxh"

#ifndef GRADE_BLEND
    #define GRADE_BLEND Overlay // Overlay or Multiply
#endif
#ifndef GRADE_DITHER
    #define GRADE_DITHER 1
#endif

#define LUMA float3(0.299, 0.587, 0.114)
#define LEVELS 255.0
#define SQUARE(x) ((x) * (x))
#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)

#define TONAL_RANGE(name, color) \
    uniform float3 name##Color < __UNIFORM_COLOR_FLOAT3 ui_category = #name; > = color; \
    uniform float name##Amount < __UNIFORM_SLIDER_FLOAT1 ui_category = #name; ui_min = 0; ui_max = 1; > = 0.5;

TONAL_RANGE(Shadows, float3(0.3, 0.45, 0.6))
TONAL_RANGE(Midtones, float3(0.5, 0.5, 0.5))
TONAL_RANGE(Highlights, float3(0.65, 0.55, 0.4))

#define BLEND_MODE(name, formula) \
    float3 Blend##name(float3 a, float3 b) { return formula; }

// A grey of one half leaves the picture as it is in both modes.
BLEND_MODE(Multiply, 2.0 * a * b)
BLEND_MODE(Overlay, a < 0.5 ? 2.0 * a * b : 1.0 - 2.0 * (1.0 - a) * (1.0 - b))

#define APPLY(name, weight) \
    color = lerp(color, JOIN(Blend, GRADE_BLEND)(color, name##Color), name##Amount * (weight))

float3 Grade(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    float3 color = tex2D(ReShade::BackBuffer, uv).rgb;
    float luma = dot(color, LUMA);

    // The three weights add up to one.
    APPLY(Shadows, SQUARE(1.0 - luma));
    APPLY(Midtones, 2.0 * luma * (1.0 - luma));
    APPLY(Highlights, SQUARE(luma));

#if GRADE_DITHER
    // Half a level of ordered noise hides banding.
    int2 cell = int2(position.xy) % 2;
    color += ((cell.x * 2 + cell.y * 3) % 4 - 1.5) / (4.0 * LEVELS);
#endif
    return color;
}

technique Grade
{
    pass { VertexShader = PostProcessVS; PixelShader = Grade; }
}
