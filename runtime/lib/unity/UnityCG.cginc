// Vertex structs, transforms, colour, depth, fog and shadow casting for the built-in pipeline.
#define UNITY_CG_INCLUDED
#include "UnityShaderVariables.cginc"
#include "Internal/Encodings.cginc"
#include "Internal/VertexLights.cginc"

#define UNITY_PI 3.14159265359
#define UNITY_TWO_PI 6.28318530718
#define UNITY_FOUR_PI 12.56637061436
#define UNITY_INV_PI 0.31830988618
#define UNITY_INV_TWO_PI 0.15915494309
#define UNITY_INV_FOUR_PI 0.07957747155
#define UNITY_HALF_PI 1.57079632679
#define UNITY_INV_HALF_PI 0.63661977237
#define UNITY_HALF_MIN 6.103515625e-5
#define UNITY_SHOULD_SAMPLE_SH (defined(LIGHTPROBE_SH) && !defined(UNITY_PASS_FORWARDADD) && !defined(UNITY_PASS_SHADOWCASTER))
#define SCALED_NORMAL v.normal
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0

struct appdata_base {
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct appdata_tan {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct appdata_full {
    float4 vertex : POSITION;
    float4 tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
    float4 texcoord1 : TEXCOORD1;
    float4 texcoord2 : TEXCOORD2;
    float4 texcoord3 : TEXCOORD3;
    float4 color : COLOR;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct appdata_img {
    float4 vertex : POSITION;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct v2f_img {
    float4 pos : SV_POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

v2f_img vert_img(appdata_img v) {
    v2f_img o;
    UNITY_SETUP_INSTANCE_ID(v);
    UNITY_TRANSFER_INSTANCE_ID(v, o);
    o.pos = UnityObjectToClipPos(v.vertex);
    o.uv = v.texcoord;
    return o;
}

float4 UnityWorldToClipPos(float3 position) { return mul(unity_MatrixVP, float4(position, 1.0)); }
float4 UnityViewToClipPos(float3 position) { return mul(glstate_matrix_projection, float4(position, 1.0)); }
float3 UnityWorldToViewPos(float3 position) { return mul(unity_MatrixV, float4(position, 1.0)).xyz; }
float3 UnityObjectToViewPos(float3 position) {
    return UnityWorldToViewPos(mul(unity_ObjectToWorld, float4(position, 1.0)).xyz);
}
float3 UnityObjectToViewPos(float4 position) { return UnityObjectToViewPos(position.xyz); }
float3 UnityObjectToWorldDir(float3 direction) { return normalize(mul((float3x3)unity_ObjectToWorld, direction)); }
float3 UnityWorldToObjectDir(float3 direction) { return normalize(mul((float3x3)unity_WorldToObject, direction)); }
float3 UnityObjectToWorldNormal(float3 normal) { return normalize(mul(normal, (float3x3)unity_WorldToObject)); }

// The light's w is 0 if it is directional, and 1 if it has a position. None of these is normalised.
float3 UnityWorldSpaceLightDir(float3 position) { return _WorldSpaceLightPos0.xyz - position * _WorldSpaceLightPos0.w; }
float3 WorldSpaceLightDir(float4 vertex) { return UnityWorldSpaceLightDir(mul(unity_ObjectToWorld, vertex).xyz); }
float3 ObjSpaceLightDir(float4 vertex) {
    return mul(unity_WorldToObject, _WorldSpaceLightPos0).xyz - vertex.xyz * _WorldSpaceLightPos0.w;
}
float3 UnityWorldSpaceViewDir(float3 position) { return _WorldSpaceCameraPos - position; }
float3 WorldSpaceViewDir(float4 vertex) { return UnityWorldSpaceViewDir(mul(unity_ObjectToWorld, vertex).xyz); }
float3 ObjSpaceViewDir(float4 vertex) {
    return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1.0)).xyz - vertex.xyz;
}

#define TANGENT_SPACE_ROTATION                                                       \
    float3 binormal = cross(normalize(v.normal), normalize(v.tangent.xyz)) * v.tangent.w; \
    float3x3 rotation = float3x3(v.tangent.xyz, binormal, v.normal)
#define TRANSFORM_UV(index) v.texcoord.xy

float2 MultiplyUV(float4x4 transform, float2 uv) { return mul(transform, float4(uv, 0.0, 0.0)).xy; }
float2 TransformViewToProjection(float2 offset) { return mul((float2x2)glstate_matrix_projection, offset); }
float3 TransformViewToProjection(float3 offset) { return mul((float3x3)glstate_matrix_projection, offset); }

float2 ParallaxOffset(float height, float scale, float3 viewDirection) {
    float3 view = normalize(viewDirection);
    return (height - 0.5) * scale * view.xy / (view.z + 0.42);
}

#define ComputeNonStereoScreenPos ComputeScreenPos
#define UnityStereoScreenSpaceUVAdjust(uv, scaleAndOffset) AdjustScreenUV(uv, scaleAndOffset)
float2 AdjustScreenUV(float2 uv, float4 tiling) { return uv * tiling.xy + tiling.zw; }
float4 AdjustScreenUV(float4 uv, float4 tiling) { return uv * tiling.xyxy + tiling.zwzw; }

float4 ComputeGrabScreenPos(float4 clipPosition) {
    return float4((float2(clipPosition.x, -clipPosition.y) + clipPosition.w) * 0.5, clipPosition.zw);
}

float4 UnityPixelSnap(float4 clipPosition) {
    float2 halfScreen = _ScreenParams.xy * 0.5;
    float2 snapped = round(clipPosition.xy / clipPosition.w * halfScreen) / halfScreen;
    return float4(snapped * clipPosition.w, clipPosition.zw);
}

float Linear01Depth(float depth) { return 1.0 / (_ZBufferParams.x * depth + _ZBufferParams.y); }
float LinearEyeDepth(float depth) { return 1.0 / (_ZBufferParams.z * depth + _ZBufferParams.w); }
#define DECODE_EYEDEPTH(depth) LinearEyeDepth(depth)
#define COMPUTE_EYEDEPTH(result) result = -UnityObjectToViewPos(v.vertex).z
#define COMPUTE_DEPTH_01 -(UnityObjectToViewPos(v.vertex).z * _ProjectionParams.w)
#define COMPUTE_VIEW_NORMAL normalize(mul((float3x3)UNITY_MATRIX_IT_MV, v.normal))
#define UNITY_TRANSFER_DEPTH(result)
#define UNITY_OUTPUT_DEPTH(depth) return 0

// Fog. The vertex stage passes the clip-space depth on.
#define UNITY_CALC_FOG_FACTOR_RAW(depth) float unityFogFactor = FogVisibility(depth, unity_FogParams)
#define UNITY_CALC_FOG_FACTOR(depth) UNITY_CALC_FOG_FACTOR_RAW(UNITY_Z_0_FAR_FROM_CLIPSPACE(depth))
#define UNITY_FOG_LERP_COLOR(color, fog, visibility) color.rgb = lerp((fog).rgb, (color).rgb, saturate(visibility))
#define UNITY_FOG_COORDS_PACKED(index, type) type fogCoord : TEXCOORD##index;
#if defined(FOG_LINEAR) || defined(FOG_EXP) || defined(FOG_EXP2)
#define UNITY_FOG_COORDS(index) float fogCoord : TEXCOORD##index;
#define UNITY_TRANSFER_FOG(output, clipPosition) output.fogCoord.x = (clipPosition).z
#define UNITY_APPLY_FOG_COLOR(depth, color, fog) \
    UNITY_FOG_LERP_COLOR(color, fog, FogVisibility(UNITY_Z_0_FAR_FROM_CLIPSPACE((depth).x), unity_FogParams))
#else
#define UNITY_FOG_COORDS(index)
#define UNITY_TRANSFER_FOG(output, clipPosition)
#define UNITY_APPLY_FOG_COLOR(depth, color, fog)
#endif
#if defined(UNITY_PASS_FORWARDADD)
#define UNITY_APPLY_FOG(depth, color) UNITY_APPLY_FOG_COLOR(depth, color, float4(0, 0, 0, 0))
#else
#define UNITY_APPLY_FOG(depth, color) UNITY_APPLY_FOG_COLOR(depth, color, unity_FogColor)
#endif

// Shadow casting. Every kind of light draws into a depth buffer, so a caster's colour is not used.
float4 UnityClipSpaceShadowCasterPos(float4 vertex, float3 normal) {
    float4 position = mul(unity_ObjectToWorld, vertex);
    if (unity_LightShadowBias.z != 0.0) {
        float3 worldNormal = UnityObjectToWorldNormal(normal);
        float facing = dot(worldNormal, normalize(UnityWorldSpaceLightDir(position.xyz)));
        position.xyz -= worldNormal * (unity_LightShadowBias.z * sqrt(saturate(1.0 - facing * facing)));
    }
    return mul(unity_MatrixVP, position);
}

float4 UnityClipSpaceShadowCasterPos(float3 vertex, float3 normal) {
    return UnityClipSpaceShadowCasterPos(float4(vertex, 1.0), normal);
}

float4 UnityApplyLinearShadowBias(float4 clipPosition) {
#if defined(SHADOWS_CUBE)
    float bias = 0.0;
#elif defined(UNITY_REVERSED_Z)
    float bias = clamp(unity_LightShadowBias.x / clipPosition.w, -1.0, 0.0);
#else
    float bias = saturate(unity_LightShadowBias.x / clipPosition.w);
#endif
    float depth = clipPosition.z + bias;
#if defined(UNITY_REVERSED_Z)
    float clamped = min(depth, clipPosition.w);
#else
    float clamped = max(depth, 0.0);
#endif
    return float4(clipPosition.xy, lerp(depth, clamped, unity_LightShadowBias.y), clipPosition.w);
}

#define V2F_SHADOW_CASTER_NOPOS
#define V2F_SHADOW_CASTER_NOPOS_IS_EMPTY
#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define TRANSFER_SHADOW_CASTER_NOPOS(output, position) \
    position = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(v.vertex, v.normal));
#define TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(output, position) \
    position = UnityApplyLinearShadowBias(UnityObjectToClipPos(v.vertex.xyz));
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(output) TRANSFER_SHADOW_CASTER_NOPOS(output, output.pos)
#define TRANSFER_SHADOW_CASTER(output) TRANSFER_SHADOW_CASTER_NOPOS_LEGACY(output, output.pos)
#define SHADOW_CASTER_FRAGMENT(input) return 0;

// Unity no longer runs a ShadowCollector pass, and keeps these so that old shaders compile.
#define V2F_SHADOW_COLLECTOR float4 pos : SV_POSITION
#define TRANSFER_SHADOW_COLLECTOR(output) output.pos = UnityObjectToClipPos(v.vertex);
#define SHADOW_COLLECTOR_FRAGMENT(input) return 0;

sampler2D unity_DitherMask;
void UnityApplyDitherCrossFade(float2 pixel) {
#if defined(LOD_FADE_CROSSFADE)
    float threshold = tex2D(unity_DitherMask, pixel / 4.0).a;
    clip(unity_LODFade.x - (unity_LODFade.x > 0.0 ? threshold : -threshold));
#endif
}
#define UNITY_APPLY_DITHER_CROSSFADE(pixel) UnityApplyDitherCrossFade(pixel)
