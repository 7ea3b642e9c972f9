// A physically based surface that burns away along a noise pattern.
Shader "Examples/Dissolve" {
    Properties {
        _MainTex ("Albedo", 2D) = "white" {}
        _Color ("Tint", Color) = (0.8, 0.5, 0.25, 1)
        _Smoothness ("Smoothness", Range(0, 1)) = 0.6
        _Metallic ("Metallic", Range(0, 1)) = 0
        _Amount ("Burnt away", Range(0, 1)) = 0.35
        [HDR] _EdgeColor ("Edge", Color) = (4, 1.2, 0.2, 1)
    }
    SubShader {
        Tags { "RenderType" = "Opaque" }
        Cull Off

        CGPROGRAM
        #pragma surface surf Standard addshadow fullforwardshadows

        sampler2D _MainTex;
        fixed4 _Color, _EdgeColor;
        half _Smoothness, _Metallic, _Amount;

        struct Input {
            float2 uv_MainTex;
            float3 worldPos;
        };

        // Waves that fold into each other, from 0 to 1.
        float pattern(float3 p) {
            for (int i = 0; i < 3; i++) p += 0.6 * sin(p.yzx * 1.7 + i);
            return dot(sin(p), 1.0 / 6.0) + 0.5;
        }

        void surf(Input IN, inout SurfaceOutputStandard o) {
            float left = pattern(IN.worldPos * 6) - _Amount;
            clip(left);
            o.Albedo = tex2D(_MainTex, IN.uv_MainTex).rgb * _Color.rgb;
            o.Emission = _EdgeColor.rgb * smoothstep(0.04, 0, left);
            o.Metallic = _Metallic;
            o.Smoothness = _Smoothness;
        }
        ENDCG
    }
    FallBack "Diffuse"
}
