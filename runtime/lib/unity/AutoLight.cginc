// The attenuation and the shadow of the light that a forward pass draws.
#define AUTOLIGHT_INCLUDED
#include "UnityShadowLibrary.cginc"

#define unityShadowCoord float
#define unityShadowCoord2 float2
#define unityShadowCoord3 float3
#define unityShadowCoord4 float4
#define unityShadowCoord4x4 float4x4

#if defined(SHADOWS_SCREEN)
sampler2D _ShadowMapTexture;
float unitySampleShadow(float4 screenPosition) { return tex2Dproj(_ShadowMapTexture, screenPosition).r; }

#define SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define TRANSFER_SHADOW(output) output._ShadowCoord = ComputeScreenPos(output.pos);
#define SHADOW_ATTENUATION(input) unitySampleShadow(input._ShadowCoord)
#define SHADOW_AT_POSITION(input, position) SHADOW_ATTENUATION(input)
#elif defined(SHADOWS_DEPTH) && defined(SPOT)
#define SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define TRANSFER_SHADOW(output) output._ShadowCoord = mul(unity_WorldToShadow[0], mul(unity_ObjectToWorld, v.vertex));
#define SHADOW_ATTENUATION(input) UnitySampleShadowmap(input._ShadowCoord)
#define SHADOW_AT_POSITION(input, position) UnitySampleShadowmap(mul(unity_WorldToShadow[0], float4((position).xyz, 1.0)))
#elif defined(SHADOWS_CUBE)
#define SHADOW_COORDS(index) float3 _ShadowCoord : TEXCOORD##index;
#define TRANSFER_SHADOW(output) output._ShadowCoord = mul(unity_ObjectToWorld, v.vertex).xyz - _LightPositionRange.xyz;
#define SHADOW_ATTENUATION(input) UnitySampleShadowmap(input._ShadowCoord)
#define SHADOW_AT_POSITION(input, position) UnitySampleShadowmap((position).xyz - _LightPositionRange.xyz)
#else
#define SHADOW_COORDS(index)
#define TRANSFER_SHADOW(output)
#define SHADOW_ATTENUATION(input) 1.0
#define SHADOW_AT_POSITION(input, position) 1.0
#endif

#if defined(SHADOWS_SHADOWMASK) && defined(LIGHTMAP_ON) && !defined(SHADOWS_SCREEN)
#define UNITY_SHADOW_COORDS(index) float4 _ShadowCoord : TEXCOORD##index;
#define UNITY_TRANSFER_SHADOW(output, lightmapUV) output._ShadowCoord = float4((lightmapUV).xy * unity_LightmapST.xy + unity_LightmapST.zw, 0.0, 0.0);
#define UNITY_SHADOW_ATTENUATION(input, position) FadeShadow(SHADOW_AT_POSITION(input, position), position, input._ShadowCoord.xy)
#else
#define UNITY_SHADOW_COORDS(index) SHADOW_COORDS(index)
#if defined(SHADOWS_CUBE) || (defined(SHADOWS_DEPTH) && defined(SPOT))
#define UNITY_TRANSFER_SHADOW(output, lightmapUV) output._ShadowCoord = 0.0;
#else
#define UNITY_TRANSFER_SHADOW(output, lightmapUV) TRANSFER_SHADOW(output)
#endif
#if defined(HANDLE_SHADOWS_BLENDING_IN_GI)
#define UNITY_SHADOW_ATTENUATION(input, position) SHADOW_ATTENUATION(input)
#elif defined(SHADOWS_SCREEN) || defined(SHADOWS_CUBE) || (defined(SHADOWS_DEPTH) && defined(SPOT)) || defined(SHADOWS_SHADOWMASK) || defined(SUBTRACTIVE_LIGHTMAP)
#define UNITY_SHADOW_ATTENUATION(input, position) FadeShadow(SHADOW_AT_POSITION(input, position), position, 0.0)
#else
#define UNITY_SHADOW_ATTENUATION(input, position) 1.0
#endif
#endif

// LightFalloff takes a position in the light's space, where its range is 1.
#if defined(POINT) || defined(SPOT) || defined(POINT_COOKIE) || defined(DIRECTIONAL_COOKIE)
float4x4 unity_WorldToLight;
sampler2D _LightTextureB0;
#if defined(POINT_COOKIE)
samplerCUBE _LightTexture0;
#else
sampler2D _LightTexture0;
#endif

float UnitySpotCookie(float4 at) { return tex2D(_LightTexture0, at.xy / at.w + 0.5).a; }
float UnitySpotAttenuate(float3 at) { return tex2D(_LightTextureB0, dot(at, at).xx).r; }

float LightFalloff(float4 at) {
#if defined(POINT)
    return tex2D(_LightTexture0, dot(at.xyz, at.xyz).xx).r;
#elif defined(SPOT)
    return (at.z > 0.0) * UnitySpotCookie(at) * UnitySpotAttenuate(at.xyz);
#elif defined(POINT_COOKIE)
    return UnitySpotAttenuate(at.xyz) * texCUBE(_LightTexture0, at.xyz).a;
#else
    return tex2D(_LightTexture0, at.xy).a;
#endif
}

#define DECLARE_LIGHT_COORDS(index) float4 _LightCoord : TEXCOORD##index;
#define COMPUTE_LIGHT_COORDS(output) output._LightCoord = mul(unity_WorldToLight, mul(unity_ObjectToWorld, v.vertex));
#define LIGHT_ATTENUATION(input) (LightFalloff(input._LightCoord) * SHADOW_ATTENUATION(input))
#define UNITY_LIGHT_ATTENUATION(name, input, position)                            \
    float4 lightCoord = mul(unity_WorldToLight, float4((position).xyz, 1.0)); \
    float shadow = UNITY_SHADOW_ATTENUATION(input, (position).xyz);               \
    float name = LightFalloff(lightCoord) * shadow;
#else
#define DECLARE_LIGHT_COORDS(index)
#define COMPUTE_LIGHT_COORDS(output)
#define LIGHT_ATTENUATION(input) SHADOW_ATTENUATION(input)
#define UNITY_LIGHT_ATTENUATION(name, input, position) float name = UNITY_SHADOW_ATTENUATION(input, (position).xyz);
#endif

#define LIGHTING_COORDS(light, shadow) DECLARE_LIGHT_COORDS(light) SHADOW_COORDS(shadow)
#define UNITY_LIGHTING_COORDS(light, shadow) DECLARE_LIGHT_COORDS(light) UNITY_SHADOW_COORDS(shadow)
#define TRANSFER_VERTEX_TO_FRAGMENT(output) COMPUTE_LIGHT_COORDS(output) TRANSFER_SHADOW(output)
#define UNITY_TRANSFER_LIGHTING(output, lightmapUV) COMPUTE_LIGHT_COORDS(output) UNITY_TRANSFER_SHADOW(output, lightmapUV)
