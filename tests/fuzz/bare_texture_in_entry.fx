// A statement that only names a texture, in an entry point whose parameter gives way to an input.
// valid: wgsl glsl hlsl msl
texture Picture { Format = R32U; };
storage<uint> Cells { Texture = Picture; };
void Count(uint index : SV_GroupIndex) {
    Picture;
    tex2Dstore(Cells, int2(0, 0), index);
}
technique T { pass { ComputeShader = Count<1, 1>; DispatchSizeX = 1; DispatchSizeY = 1; } }
