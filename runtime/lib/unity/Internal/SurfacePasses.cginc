// The passes of a surface shader. The SURFACE_ macros, which describe the user's code, are defined before this is included.

// A surface function that writes o.Normal works in tangent space.
#if defined(SURFACE_WRITES_NORMAL)
#define SURFACE_TO_WORLD float3x3(i.worldTangent, i.worldBinormal, i.worldNormal)
#define SURFACE_FROM_WORLD(direction) normalize(mul(SURFACE_TO_WORLD, direction))
#else
#define SURFACE_TO_WORLD float3x3(1, 0, 0, 0, 1, 0, 0, 0, 1)
#define SURFACE_FROM_WORLD(direction) direction
#endif

struct v2f_surf {
    float4 pos : SV_POSITION;
    float3 worldPos : TEXCOORD0;
    float3 worldNormal : TEXCOORD1;
#if defined(SURFACE_WRITES_NORMAL)
    float3 worldTangent : TEXCOORD2;
    float3 worldBinormal : TEXCOORD3;
#endif
#if defined(LIGHTMAP_ON)
    float2 lightmapUV : TEXCOORD4;
#elif defined(VERTEXLIGHT_ON)
    float3 vertexLights : TEXCOORD4;
#endif
#if !defined(UNITY_PASS_SHADOWCASTER)
    UNITY_SHADOW_COORDS(5)
    UNITY_FOG_COORDS(6)
#endif
    SURFACE_VARYINGS
#if defined(SURFACE_HAS_INSTANCE_ID)
    UNITY_VERTEX_INPUT_INSTANCE_ID
#endif
};

v2f_surf vert_surf(SURFACE_VERTEX v) {
    v2f_surf o;
#if defined(SURFACE_HAS_INSTANCE_ID)
    UNITY_SETUP_INSTANCE_ID(v);
    UNITY_TRANSFER_INSTANCE_ID(v, o);
#endif
#if defined(SURFACE_VERTEX_WITH_DATA)
    SURFACE_INPUT custom = (SURFACE_INPUT)0;
    SURFACE_VERTEX_WITH_DATA(v, custom);
#elif defined(SURFACE_VERTEX_FUNCTION)
    SURFACE_VERTEX_FUNCTION(v);
#endif
#if defined(UNITY_PASS_SHADOWCASTER)
    o.pos = UnityApplyLinearShadowBias(UnityClipSpaceShadowCasterPos(v.vertex, SURFACE_NORMAL));
#else
    o.pos = UnityObjectToClipPos(v.vertex);
    UNITY_TRANSFER_SHADOW(o, SURFACE_LIGHTMAP_UV)
    UNITY_TRANSFER_FOG(o, o.pos);
#endif
    o.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
    o.worldNormal = UnityObjectToWorldNormal(SURFACE_NORMAL);
#if defined(SURFACE_WRITES_NORMAL)
    o.worldTangent = UnityObjectToWorldDir(SURFACE_TANGENT.xyz);
    o.worldBinormal = cross(o.worldNormal, o.worldTangent) * (SURFACE_TANGENT.w * unity_WorldTransformParams.w);
#endif
#if defined(LIGHTMAP_ON)
    o.lightmapUV = SURFACE_LIGHTMAP_UV.xy * unity_LightmapST.xy + unity_LightmapST.zw;
#elif defined(VERTEXLIGHT_ON)
    o.vertexLights = Shade4PointLights(unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_LightColor[0].rgb,
                                       unity_LightColor[1].rgb, unity_LightColor[2].rgb, unity_LightColor[3].rgb,
                                       unity_4LightAtten0, o.worldPos, o.worldNormal);
#endif
    SURFACE_PACK
    return o;
}

UnityGIInput SurfaceGIInput(v2f_surf i, float3 worldViewDir, float3 lightDir, float atten) {
#if defined(DYNAMICLIGHTMAP_ON)
#error the passes of a surface shader have no real-time lightmap
#endif
    UnityGIInput data = (UnityGIInput)0;
    data.light.color = _LightColor0.rgb;
    data.light.dir = lightDir;
    data.worldPos = i.worldPos;
    data.worldViewDir = worldViewDir;
    data.atten = atten;
#if defined(LIGHTMAP_ON)
    data.lightmapUV.xy = i.lightmapUV;
#elif defined(VERTEXLIGHT_ON)
    data.ambient = i.vertexLights;
#endif
#if defined(LIGHTPROBE_SH) && !defined(LIGHTMAP_ON)
    data.ambient = ShadeSHPerVertex(i.worldNormal, data.ambient);
#endif
#if defined(SURFACE_REFLECTS)
    data.probeHDR[0] = unity_SpecCube0_HDR;
#endif
#if defined(SURFACE_REFLECTS) && defined(UNITY_SPECCUBE_BOX_PROJECTION)
    data.probePosition[0] = unity_SpecCube0_ProbePosition;
    data.boxMin[0] = unity_SpecCube0_BoxMin;
    data.boxMax[0] = unity_SpecCube0_BoxMax;
#endif
    return data;
}

// For a lighting function that takes no UnityGI. A real-time shadow darkens the lightmap.
float3 AmbientWithoutGI(v2f_surf i, float3 normal, float atten) {
#if defined(LIGHTMAP_ON) && defined(SHADOWS_SCREEN)
    float3 baked = BakedLight(i.lightmapUV, normal);
    return max(min(baked, 2.0 * atten * UNITY_SAMPLE_TEX2D(unity_Lightmap, i.lightmapUV).rgb), baked * atten);
#elif defined(LIGHTMAP_ON) || defined(LIGHTPROBE_SH)
    return UnityGI_Base(SurfaceGIInput(i, 0.0, 0.0, atten), 1.0, normal).indirect.diffuse;
#elif defined(VERTEXLIGHT_ON)
    return i.vertexLights;
#else
    return 0.0;
#endif
}

float4 SurfaceLight(v2f_surf i, SURFACE_OUTPUT o, float3 worldViewDir) {
    UNITY_LIGHT_ATTENUATION(atten, i, i.worldPos)
#if defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE)
    float3 lightDir = _WorldSpaceLightPos0.xyz;
#else
    float3 lightDir = normalize(UnityWorldSpaceLightDir(i.worldPos));
#endif
#if defined(SURFACE_TAKES_GI)
    UnityGI gi = (UnityGI)0;
    gi.light.color = _LightColor0.rgb;
    gi.light.dir = lightDir;
#if defined(UNITY_PASS_FORWARDADD)
    gi.light.color *= atten;
#elif defined(SURFACE_GI)
    SURFACE_GI(o, SurfaceGIInput(i, worldViewDir, lightDir, atten), gi);
#else
    gi = UnityGI_Base(SurfaceGIInput(i, worldViewDir, lightDir, atten), 1.0, o.Normal);
#endif
    return SURFACE_LIGHTING;
#elif defined(UNITY_PASS_FORWARDADD)
    return SURFACE_LIGHTING;
#else
    float4 color = float4(o.Albedo.rgb * AmbientWithoutGI(i, o.Normal, atten), 0.0);
#if defined(LIGHTMAP_ON)
    color.a = o.Alpha;
#else
    color += SURFACE_LIGHTING;
#endif
    return color;
#endif
}

float4 frag_surf(v2f_surf i
#if defined(SURFACE_FACING)
                 , bool isFront : SV_IsFrontFace
#endif
                 ) : SV_Target {
#if defined(SURFACE_HAS_INSTANCE_ID)
    UNITY_SETUP_INSTANCE_ID(i);
#endif
    float3 worldViewDir = normalize(UnityWorldSpaceViewDir(i.worldPos));
    SURFACE_INPUT surfaceInput = (SURFACE_INPUT)0;
    SURFACE_UNPACK
    SURFACE_OUTPUT o = (SURFACE_OUTPUT)0;
#if defined(SURFACE_HAS_OCCLUSION)
    o.Occlusion = 1.0;
#endif
#if defined(SURFACE_WRITES_NORMAL)
    o.Normal = float3(0.0, 0.0, 1.0);
#else
    o.Normal = i.worldNormal;
#endif
    SURFACE_FUNCTION(surfaceInput, o);
#if defined(SURFACE_CUTOFF)
    clip(o.Alpha - SURFACE_CUTOFF);
#endif
#if defined(UNITY_PASS_SHADOWCASTER)
    return 0.0;
#else
#if defined(SURFACE_WRITES_NORMAL)
    o.Normal = normalize(mul(o.Normal, SURFACE_TO_WORLD));
#endif
    float4 color = SurfaceLight(i, o, worldViewDir);
#if defined(UNITY_PASS_FORWARDBASE) && defined(SURFACE_HAS_EMISSION)
    color.rgb += o.Emission.rgb;
#endif
#if defined(SURFACE_FINAL_COLOR)
    SURFACE_FINAL_COLOR(surfaceInput, o, color);
#endif
#if defined(SURFACE_FOG)
    UNITY_APPLY_FOG(i.fogCoord, color);
#endif
#if !defined(SURFACE_KEEPS_ALPHA)
    color.a = 1.0;
#endif
    return color;
#endif
}
