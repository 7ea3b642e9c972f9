// Banded lighting and an outline, for URP.
Shader "Examples/Toon" {
    Properties {
        _BaseMap ("Albedo", 2D) = "white" {}
        _BaseColor ("Tint", Color) = (0.3, 0.7, 0.9, 1)
        [IntRange] _Bands ("Bands", Range(1, 6)) = 3
        _Outline ("Outline width", Range(0, 0.05)) = 0.015
        [Toggle(_RIM)] _Rim ("Rim light", Float) = 1
    }
    SubShader {
        Tags { "RenderPipeline" = "UniversalPipeline" }

        HLSLINCLUDE
        #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

        CBUFFER_START(UnityPerMaterial)
        float4 _BaseMap_ST;
        half4 _BaseColor;
        half _Bands, _Outline;
        CBUFFER_END

        struct Attributes {
            float3 position : POSITION;
            float3 normal : NORMAL;
            float2 uv : TEXCOORD0;
        };
        ENDHLSL

        Pass {
            Name "Lit"
            Tags { "LightMode" = "UniversalForward" }

            HLSLPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma shader_feature_local _RIM
            #pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE

            TEXTURE2D(_BaseMap);
            SAMPLER(sampler_BaseMap);

            struct Varyings {
                float4 clipPosition : SV_POSITION;
                float3 position : TEXCOORD0;
                float3 normal : TEXCOORD1;
                float2 uv : TEXCOORD2;
            };

            Varyings Vertex(Attributes input) {
                Varyings output;
                output.position = TransformObjectToWorld(input.position);
                output.clipPosition = TransformWorldToHClip(output.position);
                output.normal = TransformObjectToWorldNormal(input.normal);
                output.uv = TRANSFORM_TEX(input.uv, _BaseMap);
                return output;
            }

            half4 Fragment(Varyings input) : SV_Target {
                float3 normal = normalize(input.normal);
                Light sun = GetMainLight(TransformWorldToShadowCoord(input.position));
                half lit = ceil(saturate(dot(normal, sun.direction)) * sun.shadowAttenuation * _Bands) / _Bands;
                half3 albedo = SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, input.uv).rgb * _BaseColor.rgb;
                half3 color = albedo * (sun.color * lit + SampleSH(normal));
            #ifdef _RIM
                color += 0.3 * lit * step(dot(normal, GetWorldSpaceNormalizeViewDir(input.position)), 0.3);
            #endif
                return half4(color, 1);
            }
            ENDHLSL
        }

        // The back faces of a slightly larger copy.
        Pass {
            Name "Outline"
            Cull Front

            HLSLPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment

            float4 Vertex(Attributes input) : SV_POSITION {
                return TransformObjectToHClip(input.position + input.normal * _Outline);
            }

            half4 Fragment() : SV_Target { return half4(0, 0, 0, 1); }
            ENDHLSL
        }
    }
}
