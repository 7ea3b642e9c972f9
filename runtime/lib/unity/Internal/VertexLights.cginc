// Light probes, and the lights that are worked out for each vertex.
float3 SHEvalLinearL0L1(float4 normal) { return ProbeLinearBands(normal); }
float3 SHEvalLinearL2(float4 normal) { return ProbeQuadraticBand(normal.xyz); }

float3 ProbeInColorSpace(float3 light) {
#if defined(UNITY_COLORSPACE_GAMMA)
    return LinearToGammaSpace(light);
#else
    return light;
#endif
}

float3 ShadeSH9(float4 normal) { return ProbeInColorSpace(ProbeLinearBands(normal) + ProbeQuadraticBand(normal.xyz)); }
float3 ShadeSH3Order(float4 normal) { return ProbeInColorSpace(ProbeQuadraticBand(normal.xyz)); }
float3 ShadeSH12Order(float4 normal) { return ProbeInColorSpace(ProbeLinearBands(normal)); }

float3 Shade4PointLights(float4 lightsX, float4 lightsY, float4 lightsZ, float3 color0, float3 color1, float3 color2,
                         float3 color3, float4 falloff, float3 position, float3 normal) {
    float4 x = lightsX - position.x, y = lightsY - position.y, z = lightsZ - position.z;
    float4 squared = max(x * x + y * y + z * z, 1e-6);
    float4 facing = max((x * normal.x + y * normal.y + z * normal.z) * rsqrt(squared), 0.0);
    float4 amount = facing / (1.0 + squared * falloff);
    return color0 * amount.x + color1 * amount.y + color2 * amount.z + color3 * amount.w;
}

float3 ShadeVertexLightsFull(float4 vertex, float3 normal, int count, bool spot) {
    float3 position = UnityObjectToViewPos(vertex.xyz), viewNormal = ViewSpaceNormal(normal);
    float3 color = UNITY_LIGHTMODEL_AMBIENT.rgb;
    for (int index = 0; index < count; index++) {
        float4 light = VertexLightAt(index, position, spot);
        color += unity_LightColor[index].rgb * (max(dot(viewNormal, light.xyz), 0.0) * light.w);
    }
    return color;
}

float3 ShadeVertexLights(float4 vertex, float3 normal) { return ShadeVertexLightsFull(vertex, normal, 4, false); }

struct v2f_vertex_lit {
    float2 uv : TEXCOORD0;
    float4 diff : COLOR0;
    float4 spec : COLOR1;
};

float4 VertexLight(v2f_vertex_lit i, sampler2D mainTexture) {
    float4 texel = tex2D(mainTexture, i.uv);
    return float4(texel.rgb * i.diff.rgb + i.spec.rgb * texel.a, texel.a * i.diff.a);
}
