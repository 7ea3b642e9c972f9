// The factors that a hull stage would use. Shaders often include this with tessellation turned off.
#define TESSELLATION_CGINC_INCLUDED
#include "UnityShaderVariables.cginc"

float UnityCalcDistanceTessFactor(float4 vertex, float near, float far, float most) {
    float away = distance(mul(unity_ObjectToWorld, vertex).xyz, _WorldSpaceCameraPos);
    return clamp((far - away) / (far - near), 0.01, 1.0) * most;
}

float4 UnityCalcTriEdgeTessFactors(float3 corners) { return float4((corners.yxx + corners.zzy) * 0.5, dot(corners, 1.0 / 3.0)); }

float4 UnityDistanceBasedTess(float4 a, float4 b, float4 c, float near, float far, float most) {
    return UnityCalcTriEdgeTessFactors(float3(UnityCalcDistanceTessFactor(a, near, far, most), UnityCalcDistanceTessFactor(b, near, far, most),
                                              UnityCalcDistanceTessFactor(c, near, far, most)));
}
