// Commands are inherited, ignore letter case, and reach the manifest.
// valid: wgsl
// manifest fallback: "Diffuse"
// manifest conventions: {"reversed_z": false, "color_space": "linear"}
// manifest properties._Gloss: {"label": "Gloss", "type": "range", "range": [-1, 2], "default": [0.5], "attributes": ["Header(A [b], c)", "HDR"]}
// manifest properties.Color: {"type": "color", "default": [1, 0.5, 0, 1]}
// manifest properties._Sky: {"type": "cube", "default": "black"}
// manifest techniques.0: {"name": "Tests/States", "lod": 200, "tags": {"Queue": "Transparent", "RenderType": "Glass"}}
// manifest techniques.0.passes.0: {"kind": "copy", "targets": [{"texture": "_Behind"}]}
// manifest techniques.0.passes.First: {"cull_mode": "none", "front_face": "cw", "tags": {"LightMode": "Vertex"}, "alpha_to_coverage": true,
//   "depth": {"write": false, "compare": "greater-equal", "bias_slope_scale": -1, "bias": -2},
//   "targets": [{"write_mask": 9, "blend": {"color": {"src_factor": {"property": "_Source", "default": "src-alpha"},
//   "dst_factor": "one-minus-src", "operation": "reverse-subtract"}, "alpha": {"src_factor": "zero", "dst_factor": "one", "operation": "max"}}}],
//   "stencil": {"reference": {"property": "_Source", "default": 5}, "read_mask": 15, "write_mask": 255,
//   "front": {"compare": "equal", "pass_op": "replace"}, "back": {"compare": "equal", "pass_op": "increment-wrap", "fail_op": "keep"}}}
// manifest techniques.0.passes.Second: {"cull_mode": "front", "depth": {"write": false, "compare": "less-equal"},
//   "targets": [{"write_mask": {"property": "_Source", "default": 10}}, {"write_mask": 0, "blend": {"color": {"dst_factor": "one"}}}]}
// manifest techniques.0.passes.3: {"kind": "external", "use": "Other/OUTLINE"}
// manifest resources._Behind: {"texture": "_Behind"}
// manifest resources._CameraDepthTexture: {"source": "unity._CameraDepthTexture"}
// manifest resources.my_point_clampU_repeat_sampler: {"sampler": {"min_filter": "nearest", "address_mode_u": "clamp-to-edge", "address_mode_v": "repeat"}}
shader "Tests/States" {
    properties {
        [Header(A [b], c)] [HDR] _Gloss ("Gloss", Range (-1, 2.0)) = .5
        Color ("Tint", COLOR) = (1, 0.5, 0)
        _Sky ("Sky", Cube) = "black" { TexGen CubeReflect }
        _Source ("Source", Float) = 5
    }
    Category {
        Tags { "Queue" = "Transparent" }
        zwrite OFF
        Cull Front
        SubShader {
            Tags { "RenderType" = "Glass" }
            LOD 200
            GrabPass { "_Behind" }
            Pass {
                Name "First"
                Tags { "LIGHTMODE" = "Vertex" }
                Cull Off ZTest GEqual Offset -1, -2 ColorMask RA AlphaToMask On
                Blend [_Source] OneMinusSrcColor, Zero One
                BlendOp RevSub, Max
                Stencil { Ref [_Source] ReadMask 15 Comp Equal Pass Replace PassBack IncrWrap }
                SetTexture [_Sky] { combine texture }
            }
            Pass {
                Name "Second"
                ColorMask [_Source] ColorMask 0 1
                Blend 1 One One
                CGPROGRAM
                #pragma vertex vert_img
                #pragma fragment frag // ENDCG in a comment ends nothing
                #include "UnityCG.cginc"
                Texture2D _Behind, _CameraDepthTexture;
                SamplerState my_point_clampU_repeat_sampler;
                void frag(v2f_img i, out half4 a : SV_Target0, out half4 b : SV_Target1) {
                    a = _Behind.Sample(my_point_clampU_repeat_sampler, i.uv);
                    b = _CameraDepthTexture.Load(0);
                }
                ENDCG
            }
            UsePass "Other/OUTLINE"
        }
    }
    Fallback "Diffuse"
    CustomEditor "StatesEditor"
}
