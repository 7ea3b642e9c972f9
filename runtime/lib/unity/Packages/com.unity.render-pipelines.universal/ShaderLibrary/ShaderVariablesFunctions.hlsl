// Its contents are in the header below.
#include "Core.hlsl"
