// The stage that fills a two-dimensional custom render texture, as one zone that covers it.
#define UNITY_CUSTOM_TEXTURE_INCLUDED
#include "UnityCG.cginc"

sampler2D _SelfTexture2D;
float4 _CustomRenderTextureInfo;
#define _CustomRenderTextureWidth _CustomRenderTextureInfo.x
#define _CustomRenderTextureHeight _CustomRenderTextureInfo.y
#define _CustomRenderTextureDepth _CustomRenderTextureInfo.z

struct appdata_customrendertexture {
    uint vertexID : SV_VertexID;
};

struct v2f_customrendertexture {
    float4 vertex : SV_POSITION;
    float3 localTexcoord : TEXCOORD0;
    float3 globalTexcoord : TEXCOORD1;
    uint primitiveID : TEXCOORD2;
};

v2f_customrendertexture CustomRenderTextureVertexShader(appdata_customrendertexture v) {
    const float2 corners[6] = {float2(0, 0), float2(0, 1), float2(1, 1), float2(1, 0), float2(0, 0), float2(1, 1)};
    float2 uv = corners[v.vertexID % 6];
    v2f_customrendertexture o;
    o.vertex = float4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0);
    o.localTexcoord = o.globalTexcoord = float3(uv, 0.0);
    o.primitiveID = v.vertexID / 6;
    return o;
}
