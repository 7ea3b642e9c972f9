// The host puts a picture or a cube map in one `texture`, by the technique. Each needs a binding of its own.
// valid: wgsl hlsl msl glsl
// contains wgsl: var scene: texture_2d<f32>
// contains wgsl: var scene_cube: texture_cube<f32>
texture scene;
sampler2D picture = sampler_state { Texture = <scene>; };
samplerCUBE sky = sampler_state { Texture = <scene>; };

float4 flat_ps(float3 at : TEXCOORD0) : COLOR { return tex2D(picture, at.xy); }
float4 sky_ps(float3 at : TEXCOORD0) : COLOR { return texCUBE(sky, at); }

technique Flat { pass { PixelShader = compile ps_2_0 flat_ps(); } }
technique Sky { pass { PixelShader = compile ps_2_0 sky_ps(); } }
