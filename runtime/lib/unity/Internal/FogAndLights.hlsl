// Shared by the stand-ins and by fixed-function passes, which must also work with Unity's own headers.

// How much of a surface is seen through fog with these parameters, at this distance.
float FogVisibility(float depth, float4 parameters) {
#if defined(FOG_LINEAR)
    return depth * parameters.z + parameters.w;
#elif defined(FOG_EXP)
    return exp2(-parameters.y * depth);
#elif defined(FOG_EXP2)
    float thickness = parameters.x * depth;
    return exp2(-thickness * thickness);
#else
    return 1.0;
#endif
}

float3 ViewSpaceNormal(float3 normal) { return normalize(mul((float3x3)UNITY_MATRIX_IT_MV, normal)); }

// The direction to one of the eight view-space lights, and in w its attenuation.
float4 VertexLightAt(int index, float3 position, bool spot) {
    float3 toLight = unity_LightPosition[index].xyz - position * unity_LightPosition[index].w;
    float squared = max(dot(toLight, toLight), 1e-6);
    float3 direction = toLight * rsqrt(squared);
    float4 falloff = unity_LightAtten[index];
    float attenuation = 1.0 / (1.0 + squared * falloff.z);
    if (spot) attenuation *= saturate((max(dot(direction, unity_SpotDirection[index].xyz), 0.0) - falloff.x) * falloff.y);
    return float4(direction, attenuation);
}
