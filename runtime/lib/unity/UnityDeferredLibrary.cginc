// The vertex stage and the inputs of a deferred light.
#define UNITY_DEFERRED_LIBRARY_INCLUDED
#include "UnityCG.cginc"
#include "UnityShadowLibrary.cginc"

sampler2D _CameraDepthTexture;
float _LightAsQuad;
float4 _LightDir;
float4 _LightPos;
float4 _LightColor;
float4 unity_LightmapFade;
float4x4 unity_WorldToLight;
sampler2D _LightTextureB0;
#if defined(POINT_COOKIE)
samplerCUBE _LightTexture0;
#else
sampler2D _LightTexture0;
#endif
#if defined(SHADOWS_SCREEN)
sampler2D _ShadowMapTexture;
#endif
#if defined(SHADOWS_SHADOWMASK)
sampler2D _CameraGBufferTexture4;
#endif

struct unity_v2f_deferred {
    float4 pos : SV_POSITION;
    float4 uv : TEXCOORD0;
    float3 ray : TEXCOORD1;
};

// A full-screen quad has its rays in its normals.
unity_v2f_deferred vert_deferred(float4 vertex : POSITION, float3 normal : NORMAL) {
    unity_v2f_deferred o;
    o.pos = UnityObjectToClipPos(vertex);
    o.uv = ComputeScreenPos(o.pos);
    o.ray = lerp(UnityObjectToViewPos(vertex) * float3(-1.0, -1.0, 1.0), normal, _LightAsQuad);
    return o;
}

float UnityDeferredComputeShadow(float3 position, float fadeDistance, float2 uv) {
#if defined(SHADOWS_SCREEN)
    float shadow = tex2D(_ShadowMapTexture, uv).r;
#elif defined(SHADOWS_DEPTH) && defined(SPOT)
    float shadow = UnitySampleShadowmap(mul(unity_WorldToShadow[0], float4(position, 1.0)));
#elif defined(SHADOWS_CUBE)
    float shadow = UnitySampleShadowmap(position);
#else
    float shadow = 1.0;
#endif
#if defined(SHADOWS_SHADOWMASK)
    float baked = saturate(dot(tex2D(_CameraGBufferTexture4, uv), unity_OcclusionMaskSelector));
#else
    float baked = 1.0;
#endif
    return UnityMixRealtimeAndBakedShadows(shadow, baked, UnityComputeShadowFade(fadeDistance));
}

void UnityDeferredCalculateLightParams(unity_v2f_deferred i, out float3 position, out float2 uv, out float3 toLight,
                                       out float attenuation, out float fadeDistance) {
    uv = i.uv.xy / i.uv.w;
    float3 inCamera = i.ray * (_ProjectionParams.z / i.ray.z) * Linear01Depth(tex2D(_CameraDepthTexture, uv).r);
    position = mul(unity_CameraToWorld, float4(inCamera, 1.0)).xyz;
    fadeDistance = UnityComputeShadowFadeDistance(position, inCamera.z);
    float4 inLight = mul(unity_WorldToLight, float4(position, 1.0));
    float3 offset = position - _LightPos.xyz;
#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
    toLight = -_LightDir.xyz;
    attenuation = 1.0;
#else
    toLight = -normalize(offset);
    attenuation = tex2D(_LightTextureB0, (dot(offset, offset) * _LightPos.w).xx).r;
#endif
#if defined(SPOT)
    attenuation *= (inLight.w < 0.0) * tex2Dbias(_LightTexture0, float4(inLight.xy / inLight.w, 0.0, -8.0)).a;
#elif defined(DIRECTIONAL_COOKIE)
    attenuation *= tex2Dbias(_LightTexture0, float4(inLight.xy, 0.0, -8.0)).a;
#elif defined(POINT_COOKIE)
    attenuation *= texCUBEbias(_LightTexture0, float4(inLight.xyz, -8.0)).a;
#endif
#if defined(SHADOWS_CUBE)
    attenuation *= UnityDeferredComputeShadow(offset, fadeDistance, uv);
#else
    attenuation *= UnityDeferredComputeShadow(position, fadeDistance, uv);
#endif
}
