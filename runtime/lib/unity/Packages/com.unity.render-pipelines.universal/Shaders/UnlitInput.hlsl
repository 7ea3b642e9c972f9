// The material of URP's Unlit shader.
#include "../ShaderLibrary/SurfaceInput.hlsl"

float4 _BaseMap_ST;
float4 _BaseColor;
float _Cutoff;
float _Surface;
