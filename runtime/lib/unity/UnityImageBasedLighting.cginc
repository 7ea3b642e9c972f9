// Its contents are in the header below.
#include "UnityGlobalIllumination.cginc"
