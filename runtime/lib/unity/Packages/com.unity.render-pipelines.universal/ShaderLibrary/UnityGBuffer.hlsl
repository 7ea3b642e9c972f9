// A lit surface as URP's deferred shading stores it, without the optional targets.
#include "Lighting.hlsl"

#define kMaterialFlagReceiveShadowsOff 1
#define kMaterialFlagSpecularHighlightsOff 2
#define kMaterialFlagSubtractiveMixedLighting 4
#define kMaterialFlagSpecularSetup 8

struct FragmentOutput {
    float4 GBuffer0 : SV_Target0;
    float4 GBuffer1 : SV_Target1;
    float4 GBuffer2 : SV_Target2;
    float4 GBuffer3 : SV_Target3;
};

FragmentOutput BRDFDataToGbuffer(BRDFData brdf, InputData inputData, float smoothness, float3 light, float occlusion = 1.0) {
#if defined(_GBUFFER_NORMALS_OCT)
#error the stand-in for URP does not pack normals; give the URP package with -I
#endif
    uint flags = 0u;
#if defined(_RECEIVE_SHADOWS_OFF)
    flags |= kMaterialFlagReceiveShadowsOff;
#endif
#if defined(SUBTRACTIVE_LIGHTMAP)
    flags |= kMaterialFlagSubtractiveMixedLighting;
#endif
#if defined(_SPECULAR_SETUP)
    flags |= kMaterialFlagSpecularSetup;
    float3 specular = brdf.specular;
#else
    float3 specular = float3(brdf.reflectivity, 0.0, 0.0);
#endif
#if defined(_SPECULARHIGHLIGHTS_OFF)
    flags |= kMaterialFlagSpecularHighlightsOff;
    specular = 0.0;
#endif
    FragmentOutput output = {brdf.albedo, flags / 255.0, specular, occlusion, inputData.normalWS, smoothness, light, 1.0};
    return output;
}
