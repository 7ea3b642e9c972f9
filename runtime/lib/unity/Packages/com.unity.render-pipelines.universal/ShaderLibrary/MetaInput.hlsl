// The pass that tells the lightmapper a surface's albedo and emission.
#include "Lighting.hlsl"
#include "UnityMetaPass.cginc"

#define MetaInput UnityMetaInput
#define MetaFragment UnityMetaFragment
#define MetaVertexPosition UnityMetaVertexPosition
