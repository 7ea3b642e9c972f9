// The built-in pipeline's spellings for textures and shadow maps.
#define HLSL_SUPPORT_INCLUDED
#include "Internal/Platform.hlsl"

#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define UNITY_PROJ_COORD(coordinates) coordinates
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_VPOS_TYPE float4
#define UNITY_ATTEN_CHANNEL r
#define UNITY_ALLOWED_MRT_COUNT 8
#define UNITY_FAST_COHERENT_DYNAMIC_BRANCHING 1
#define UNITY_BRDF_GGX 1
#define SHADOWS_NATIVE
#define SAMPLER_UNIFORM
#define SHADOWS_CUBE_IN_DEPTH_TEX
#define UNITY_SPECCUBE_LOD_STEPS 6

#define UNITY_SAMPLE_DEPTH(value) (value).r
#define UNITY_SAMPLE_1CHANNEL(name, uv) tex2D(name, uv).a
#define SAMPLE_DEPTH_TEXTURE(name, uv) (tex2D(name, uv).r)
#define SAMPLE_DEPTH_TEXTURE_PROJ(name, uv) (tex2Dproj(name, uv).r)
#define SAMPLE_DEPTH_TEXTURE_LOD(name, uv) (tex2Dlod(name, uv).r)
#define SAMPLE_RAW_DEPTH_TEXTURE(name, uv) tex2D(name, uv)
#define SAMPLE_RAW_DEPTH_TEXTURE_PROJ(name, uv) tex2Dproj(name, uv)
#define SAMPLE_RAW_DEPTH_TEXTURE_LOD(name, uv) tex2Dlod(name, uv)
#define SAMPLE_DEPTH_CUBE_TEXTURE(name, direction) (texCUBE(name, direction).r)
#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D name
#define UNITY_DECLARE_DEPTH_TEXTURE_MS(name) Texture2DMS<float> name;
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name;
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) tex2D(name, uv)
#define UNITY_DECLARE_SCREENSPACE_SHADOWMAP(name) sampler2D name
#define UNITY_SAMPLE_SCREEN_SHADOW(name, uv) tex2Dproj(name, uv).r

#define UNITY_DECLARE_SHADOWMAP(name) Texture2D name; SamplerComparisonState sampler##name
#define UNITY_DECLARE_TEXCUBE_SHADOWMAP(name) TextureCube name; SamplerComparisonState sampler##name
#define UNITY_SAMPLE_SHADOW(name, at) name.SampleCmpLevelZero(sampler##name, (at).xy, (at).z)
#define UNITY_SAMPLE_SHADOW_PROJ(name, at) name.SampleCmpLevelZero(sampler##name, (at).xy / (at).w, (at).z / (at).w)
#define UNITY_SAMPLE_TEXCUBE_SHADOW(name, at) name.SampleCmpLevelZero(sampler##name, (at).xyz, (at).w)

#define UNITY_DECLARE_TEX2D(name) Texture2D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) Texture2D name
#define UNITY_ARGS_TEX2D(name) Texture2D name, SamplerState sampler##name
#define UNITY_PASS_TEX2D(name) name, sampler##name
#define UNITY_SAMPLE_TEX2D(name, at) name.Sample(sampler##name, at)
#define UNITY_SAMPLE_TEX2D_LOD(name, at, level) name.SampleLevel(sampler##name, at, level)
#define UNITY_SAMPLE_TEX2D_SAMPLER(name, other, at) name.Sample(sampler##other, at)
#define UNITY_SAMPLE_TEX2D_SAMPLER_LOD(name, other, at, level) name.SampleLevel(sampler##other, at, level)

#define UNITY_DECLARE_TEX3D(name) Texture3D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX3D_NOSAMPLER(name) Texture3D name
#define UNITY_ARGS_TEX3D(name) Texture3D name, SamplerState sampler##name
#define UNITY_PASS_TEX3D(name) name, sampler##name
#define UNITY_SAMPLE_TEX3D(name, at) name.Sample(sampler##name, at)
#define UNITY_SAMPLE_TEX3D_LOD(name, at, level) name.SampleLevel(sampler##name, at, level)
#define UNITY_SAMPLE_TEX3D_SAMPLER(name, other, at) name.Sample(sampler##other, at)
#define UNITY_SAMPLE_TEX3D_SAMPLER_LOD(name, other, at, level) name.SampleLevel(sampler##other, at, level)

#define UNITY_DECLARE_TEXCUBE(name) TextureCube name; SamplerState sampler##name
#define UNITY_DECLARE_TEXCUBE_NOSAMPLER(name) TextureCube name
#define UNITY_ARGS_TEXCUBE(name) TextureCube name, SamplerState sampler##name
#define UNITY_PASS_TEXCUBE(name) name, sampler##name
#define UNITY_SAMPLE_TEXCUBE(name, at) name.Sample(sampler##name, at)
#define UNITY_SAMPLE_TEXCUBE_LOD(name, at, level) name.SampleLevel(sampler##name, at, level)
#define UNITY_SAMPLE_TEXCUBE_SAMPLER(name, other, at) name.Sample(sampler##other, at)
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD(name, other, at, level) name.SampleLevel(sampler##other, at, level)

#define UNITY_DECLARE_TEX2DARRAY(name) Texture2DArray name; SamplerState sampler##name
#define UNITY_DECLARE_TEX2DARRAY_NOSAMPLER(name) Texture2DArray name
#define UNITY_ARGS_TEX2DARRAY(name) Texture2DArray name, SamplerState sampler##name
#define UNITY_PASS_TEX2DARRAY(name) name, sampler##name
#define UNITY_SAMPLE_TEX2DARRAY(name, at) name.Sample(sampler##name, at)
#define UNITY_SAMPLE_TEX2DARRAY_LOD(name, at, level) name.SampleLevel(sampler##name, at, level)
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER(name, other, at) name.Sample(sampler##other, at)
#define UNITY_SAMPLE_TEX2DARRAY_SAMPLER_LOD(name, other, at, level) name.SampleLevel(sampler##other, at, level)

#define UNITY_DECLARE_TEXCUBEARRAY(name) TextureCubeArray name; SamplerState sampler##name
#define UNITY_DECLARE_TEXCUBEARRAY_NOSAMPLER(name) TextureCubeArray name
#define UNITY_ARGS_TEXCUBEARRAY(name) TextureCubeArray name, SamplerState sampler##name
#define UNITY_PASS_TEXCUBEARRAY(name) name, sampler##name
#define UNITY_SAMPLE_TEXCUBEARRAY(name, at) name.Sample(sampler##name, at)
#define UNITY_SAMPLE_TEXCUBEARRAY_LOD(name, at, level) name.SampleLevel(sampler##name, at, level)
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER(name, other, at) name.Sample(sampler##other, at)
#define UNITY_SAMPLE_TEXCUBEARRAY_SAMPLER_LOD(name, other, at, level) name.SampleLevel(sampler##other, at, level)

#define UNITY_PASS_TEXCUBE_SAMPLER(name, other) name, sampler##other
#define UNITY_DECLARE_TEX2D_HALF(name) UNITY_DECLARE_TEX2D(name)
#define UNITY_DECLARE_TEX2D_FLOAT(name) UNITY_DECLARE_TEX2D(name)
#define UNITY_DECLARE_TEX3D_HALF(name) UNITY_DECLARE_TEX3D(name)
#define UNITY_DECLARE_TEX3D_FLOAT(name) UNITY_DECLARE_TEX3D(name)
#define UNITY_DECLARE_TEX2D_NOSAMPLER_HALF(name) Texture2D name
#define Texture2D_half Texture2D
#define UNITY_DECLARE_TEX2D_NOSAMPLER_FLOAT(name) Texture2D name
#define Texture2D_float Texture2D
#define texRECT tex2D
#define texRECTproj tex2Dproj
