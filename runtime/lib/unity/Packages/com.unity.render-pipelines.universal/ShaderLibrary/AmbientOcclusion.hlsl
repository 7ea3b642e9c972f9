// Its contents are in the header below.
#include "RealtimeLights.hlsl"
