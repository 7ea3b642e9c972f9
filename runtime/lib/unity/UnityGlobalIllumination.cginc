// Light that does not come straight from the pass's light: probes, lightmaps and reflections.
#define UNITY_GLOBAL_ILLUMINATION_INCLUDED
#include "UnityStandardBRDF.cginc"
#include "UnityStandardUtils.cginc"

void ResetUnityLight(out UnityLight light) {
    light = (UnityLight)0;
    light.dir = float3(0.0, 1.0, 0.0);
}

void ResetUnityGI(out UnityGI gi) {
    gi = (UnityGI)0;
    ResetUnityLight(gi.light);
}

UnityGI UnityGI_Base(UnityGIInput data, float occlusion, float3 normal) {
    UnityGI gi = (UnityGI)0;
    gi.light = data.light;
    gi.light.color *= data.atten;
#if defined(LIGHTMAP_ON)
    gi.indirect.diffuse = DecodeLightmap(UNITY_SAMPLE_TEX2D(unity_Lightmap, data.lightmapUV.xy));
#if defined(DIRLIGHTMAP_COMBINED)
    float4 direction = UNITY_SAMPLE_TEX2D_SAMPLER(unity_LightmapInd, unity_Lightmap, data.lightmapUV.xy);
    gi.indirect.diffuse = DecodeDirectionalLightmap(gi.indirect.diffuse, direction, normal);
#endif
#elif defined(LIGHTPROBE_SH) && !defined(UNITY_PASS_FORWARDADD)
    gi.indirect.diffuse = ShadeSHPerPixel(normal, data.ambient, data.worldPos);
#else
    gi.indirect.diffuse = data.ambient;
#endif
    gi.indirect.diffuse *= occlusion;
    return gi;
}

float3 UnityGI_IndirectSpecular(UnityGIInput data, float occlusion, Unity_GlossyEnvironmentData environment) {
#if defined(_GLOSSYREFLECTIONS_OFF)
    return unity_IndirectSpecColor.rgb * occlusion;
#else
#if defined(UNITY_SPECCUBE_BOX_PROJECTION)
    environment.reflUVW = BoxProjectedCubemapDirection(environment.reflUVW, data.worldPos, data.probePosition[0], data.boxMin[0], data.boxMax[0]);
#endif
    return Unity_GlossyEnvironment(UNITY_PASS_TEXCUBE(unity_SpecCube0), data.probeHDR[0], environment) * occlusion;
#endif
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal) {
    return UnityGI_Base(data, occlusion, normal);
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal, Unity_GlossyEnvironmentData environment) {
    UnityGI gi = UnityGI_Base(data, occlusion, normal);
    gi.indirect.specular = UnityGI_IndirectSpecular(data, occlusion, environment);
    return gi;
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float smoothness, float3 normal) {
    return UnityGlobalIllumination(data, occlusion, normal, UnityGlossyEnvironmentSetup(smoothness, data.worldViewDir, normal, 0.0));
}
