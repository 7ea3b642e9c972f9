// Its contents are in the header below.
#include "UnityShaderVariables.cginc"
