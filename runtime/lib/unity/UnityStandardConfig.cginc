// Its contents are in the header below.
#include "HLSLSupport.cginc"
