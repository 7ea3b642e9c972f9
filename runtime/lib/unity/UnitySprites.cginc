// The default sprite shader's stages.
#define UNITY_SPRITES_INCLUDED
#include "UnityCG.cginc"

float4 _RendererColor;
float2 _Flip;
float _EnableExternalAlpha;
float4 _Color;
sampler2D _MainTex;
sampler2D _AlphaTex;

struct appdata_t {
    float4 vertex : POSITION;
    float4 color : COLOR;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct v2f {
    float4 vertex : SV_POSITION;
    float4 color : COLOR;
    float2 texcoord : TEXCOORD0;
};

float4 UnityFlipSprite(float3 position, float2 flip) { return float4(position.xy * flip, position.z, 1.0); }

v2f SpriteVert(appdata_t v) {
    v2f o;
    UNITY_SETUP_INSTANCE_ID(v);
    o.vertex = UnityObjectToClipPos(UnityFlipSprite(v.vertex.xyz, _Flip));
#if defined(PIXELSNAP_ON)
    o.vertex = UnityPixelSnap(o.vertex);
#endif
    o.texcoord = v.texcoord;
    o.color = v.color * _Color * _RendererColor;
    return o;
}

float4 SampleSpriteTexture(float2 uv) {
    float4 color = tex2D(_MainTex, uv);
#if defined(ETC1_EXTERNAL_ALPHA)
    color.a = lerp(color.a, tex2D(_AlphaTex, uv).r, _EnableExternalAlpha);
#endif
    return color;
}

float4 SpriteFrag(v2f i) : SV_Target {
    float4 color = SampleSpriteTexture(i.texcoord) * i.color;
    return float4(color.rgb * color.a, color.a);
}
