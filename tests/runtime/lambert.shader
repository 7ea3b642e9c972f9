Shader "Tests/Lambert" {
    Properties {
        _Color ("Colour", Color) = (1, 0.5, 0, 1)
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            Cull [_Cull]
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"
            float4 _Color;
            float4 vert(appdata_base v, out float3 normal : TEXCOORD0) : SV_POSITION {
                normal = UnityObjectToWorldNormal(v.normal);
                return UnityObjectToClipPos(v.vertex);
            }
            float4 frag(float3 normal : TEXCOORD0) : SV_Target {
                return _Color * saturate(dot(normalize(normal), _WorldSpaceLightPos0.xyz));
            }
            ENDCG
        }
    }
}
