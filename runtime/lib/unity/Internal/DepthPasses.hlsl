// What URP's shadow and depth passes share. The material's header comes first.
struct Attributes {
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings {
    float2 uv : TEXCOORD0;
    float3 normalWS : TEXCOORD1;
    float4 positionCS : SV_POSITION;
};

Varyings DepthVaryings(Attributes input) {
    UNITY_SETUP_INSTANCE_ID(input);
    Varyings output;
#if defined(_ALPHATEST_ON)
    output.uv = TRANSFORM_TEX(input.texcoord, _BaseMap);
#else
    output.uv = input.texcoord;
#endif
    output.normalWS = TransformObjectToWorldNormal(input.normalOS);
    output.positionCS = TransformObjectToHClip(input.positionOS.xyz);
    return output;
}

void TestAlpha(Varyings input) {
#if defined(_ALPHATEST_ON)
    Alpha(_BaseMap.Sample(sampler_BaseMap, input.uv).a, _BaseColor, _Cutoff);
#endif
}
