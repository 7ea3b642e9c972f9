// What the code of every surface shader sees.
#include "Implicit.cginc"
#include "UnityCG.cginc"
#include "Lighting.cginc"
#include "UnityPBSLighting.cginc"
#include "AutoLight.cginc"

// These take a tangent-space normal to the world. SurfacePasses.cginc fills the fields.
#define INTERNAL_DATA float3x3 internalSurfaceToWorld; float3 internalSurfaceIncident;
#define WorldNormalVector(input, normal) mul(normal, input.internalSurfaceToWorld)
#define WorldReflectionVector(input, normal) reflect(input.internalSurfaceIncident, WorldNormalVector(input, normal))
