// ReShade has variadic macros, exists() and the file's name, and a backslash does not continue a comment.
// A stand-in's declarations do not see the macros that follow its #include.
// targets: wgsl
// play: 1
// expect: 0.5 0.25 1 1
// manifest resources.0.members.Gain.annotations: {"ui_label": "a \"b\\n\" + c", "ui_tooltip": "reshade", "ui_items": "a\nb\n"}
#include "../Shaders/reshade.FXH"
#define float2 not a type
#define TEXT(x) #x
#define CALL(f, first, ...) f(first, ##__VA_ARGS__)

#if !exists("ReShadeUI.fxh") || exists("missing.fxh") || __FILE_STEM_HASH__ == __FILE_NAME_HASH__
#error files
#endif

uniform float Gain < ui_label = TEXT(a   "b\n" +  c); ui_tooltip = __FILE_STEM__; ui_items = "a\0b\0"; > = 0.5;

float4 Pixel(float4 position : SV_Position) : SV_Target {
    float blue = 0; // C:\
    blue = 1;
    return CALL(float4, CALL(abs, Gain), 0.25, blue, 1);
}

technique Test { pass { VertexShader = PostProcessVS; PixelShader = Pixel; } }
