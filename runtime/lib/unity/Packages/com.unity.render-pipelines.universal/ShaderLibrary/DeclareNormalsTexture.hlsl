// The scene's normals, in world space.
#include "Core.hlsl"

Texture2D _CameraNormalsTexture;
SamplerState sampler_CameraNormalsTexture;

float3 SampleSceneNormals(float2 uv) { return _CameraNormalsTexture.Sample(sampler_CameraNormalsTexture, uv).rgb; }
float3 LoadSceneNormals(uint2 pixel) { return _CameraNormalsTexture.Load(int3(pixel, 0)).rgb; }
