float lambert(float3 normal, float3 to_light) { return saturate(dot(normalize(normal), to_light)); }
