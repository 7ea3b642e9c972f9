// error: 3:43 mips
Buffer<float4> texels;
float4 main() : SV_Target { return texels.mips[0][0]; }
