// Its contents are in the header below.
#include "EntityLighting.hlsl"
