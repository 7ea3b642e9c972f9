// Its contents are in the header below.
#include "CommonMaterial.hlsl"
