// Its contents are in the headers below.
#include "StdLib.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/Color.hlsl"
