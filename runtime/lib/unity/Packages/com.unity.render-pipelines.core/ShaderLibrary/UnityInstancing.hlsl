// Its contents are in the header below.
#include "Internal/Instancing.hlsl"
