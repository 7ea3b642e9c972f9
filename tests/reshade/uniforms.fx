// Uniforms keep Direct3D's packing, their defaults and their annotations.
// targets: wgsl hlsl
// expect: 0.5 6 3 1
// manifest resources.0.members.Amount: {"offset": 0, "default": [0.5],
//     "annotations": {"ui_type": "slider", "ui_min": -1, "ui_max": 1.5, "ui_label": "How much", "hidden": false}}
// manifest resources.0.members.Color: {"offset": 4, "annotations": {"ui_type": "color", "ui_max": [1, 2, 3]}}
// manifest resources.0.members.Mode: {"type": "i32", "annotations": {"ui_items": "Off\nOn\n"}}
// manifest resources.0.members.Weights: {"offset": 32, "stride": 16, "default": [1, 2, 3]}
// manifest resources.0.members.Turn: {"offset": 80, "vector_stride": 16, "component_stride": 4}
// manifest resources.0.members.Timer: {"source": "reshade.timer"}
// manifest resources.0.members.Key: {"source": "reshade.key", "annotations": {"keycode": 32, "mode": "toggle"}}
#include "ReShadeUI.fxh"
#include "ReShade.fxh"

uniform float Amount < __UNIFORM_SLIDER_FLOAT1 ui_min = -1; float ui_max = 3.0 / 2; string ui_label = "How " "much"; hidden = false; > = 0.5;
uniform float3 Color < __UNIFORM_COLOR_FLOAT3 ui_max = float3(1, 2, 3); >;
uniform int Mode < ui_type = "combo"; ui_items = "Off\0On\0"; > = 1;
uniform float Weights[3] = { 1, 2, 3 };
uniform float2x3 Turn = float2x3(1, 2, 3, 4, 5, 6);
uniform float Timer < source = "timer"; >;
uniform bool Key < source = "key"; keycode = 0x20; mode = "toggle"; > = true;

float4 Show() : SV_Target { return float4(Amount, mul(Turn, float3(0, 0, 1)).y, Weights[Mode + 1], Key); }

technique Uniforms { pass { VertexShader = PostProcessVS; PixelShader = Show; } }
