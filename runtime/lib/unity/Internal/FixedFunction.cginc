// What the programs for passes with no code call.
#include "UnityCG.cginc"
#include "FogAndLights.hlsl"

#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
#define FIXED_FUNCTION_FOG(depth, color, fog, parameters) \
    UNITY_FOG_LERP_COLOR(color, fog, FogVisibility(UNITY_Z_0_FAR_FROM_CLIPSPACE(depth), parameters))
#else
#define FIXED_FUNCTION_FOG(depth, color, fog, parameters)
#endif

float4 FixedFunctionLighting(float4 vertex, float3 normal, float4 emission, float4 ambient, float4 diffuse, float4 specular,
                             float shininess, out float3 highlight) {
    float3 position = UnityObjectToViewPos(vertex.xyz), viewNormal = ViewSpaceNormal(normal);
    float3 color = emission.rgb + ambient.rgb * glstate_lightmodel_ambient.rgb;
    highlight = 0.0;
    for (int index = 0; index < 8; index++) {
        float4 light = VertexLightAt(index, position, true);
        float facing = dot(viewNormal, light.xyz);
        if (facing <= 0.0) continue;
        // Fixed-function shaders expect half the brightness, and double it in their combiners.
        float3 arriving = unity_LightColor[index].rgb * (0.5 * light.w);
        float alignment = max(dot(viewNormal, normalize(light.xyz - normalize(position))), 1e-6);
        color += min(facing * diffuse.rgb * arriving, 1.0);
        highlight += saturate(pow(alignment, shininess * 128.0)) * specular.rgb * arriving;
    }
    return float4(color, diffuse.a);
}

float4 TexGenObjectLinear(float4 vertex, float3 normal) { return float4(vertex.xyz, 1.0); }
float4 TexGenEyeLinear(float4 vertex, float3 normal) { return float4(UnityObjectToViewPos(vertex), 1.0); }
float4 TexGenCubeNormal(float4 vertex, float3 normal) { return float4(ViewSpaceNormal(normal), 1.0); }

float4 TexGenCubeReflect(float4 vertex, float3 normal) {
    return float4(reflect(normalize(UnityObjectToViewPos(vertex)), ViewSpaceNormal(normal)), 1.0);
}

float4 TexGenSphereMap(float4 vertex, float3 normal) {
    float3 reflected = TexGenCubeReflect(vertex, normal).xyz + float3(0.0, 0.0, 1.0);
    return float4(normalize(reflected).xy * 0.5 + 0.5, 0.0, 1.0);
}

// These change a part of unity_FogParams.
float4 FogWithDensity(float4 parameters, float density) {
    return float4(density / sqrt(log(2.0)), density / log(2.0), parameters.zw);
}

float4 FogWithRange(float4 parameters, float start, float end) {
    return float4(parameters.xy, float2(-1.0, end) / (end - start));
}
