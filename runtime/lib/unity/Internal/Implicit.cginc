// What every CGPROGRAM sees. Unity sets these three from the project's graphics settings.
#define UNITY_PBS_USE_BRDF1 1
#define UNITY_SPECCUBE_BOX_PROJECTION 1
#define UNITY_LIGHTMAP_FULL_HDR 1
#include "UnityShaderVariables.cginc"

// Retired names, which Unity rewrites when it imports a shader, so its own headers lack them.
#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject
#define _World2Shadow unity_WorldToShadow[0]
#define unity_World2Shadow unity_WorldToShadow
#define _LightMatrix0 unity_WorldToLight
#define _Projector unity_Projector
#define _ProjectorClip unity_ProjectorClip
#define _CameraToWorld unity_CameraToWorld
#define _WorldToCamera unity_WorldToCamera
#if !defined(LIGHTMAP_ON)
#define LIGHTMAP_OFF 1
#endif
#if !defined(DIRLIGHTMAP_COMBINED)
#define DIRLIGHTMAP_OFF 1
#endif
#define UNITY_MATRIX_TEXTURE0 float4x4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1)
#define UNITY_MATRIX_TEXTURE1 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE2 UNITY_MATRIX_TEXTURE0
#define UNITY_MATRIX_TEXTURE3 UNITY_MATRIX_TEXTURE0
static const float4 unity_Scale = float4(0, 0, 0, 1);
