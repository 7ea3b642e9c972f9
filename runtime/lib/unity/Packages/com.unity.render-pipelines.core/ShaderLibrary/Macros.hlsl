// Its contents are in the header below.
#include "Common.hlsl"
