// Its contents are in the header below.
#include "../Lighting.hlsl"
