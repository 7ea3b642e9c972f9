// targets: wgsl
// error: 4:14 MIRROR_ONCE
Texture2D image;
SamplerState once { AddressV = MIRROR_ONCE; };
float4 main(float2 uv : TEXCOORD) : SV_Target { return image.Sample(once, uv); }
