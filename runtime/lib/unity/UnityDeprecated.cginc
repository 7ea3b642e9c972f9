// Its contents are in the header below.
#include "UnityStandardBRDF.cginc"
