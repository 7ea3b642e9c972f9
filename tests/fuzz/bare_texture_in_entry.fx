// Statements that only name a texture or a storage, in an entry point whose parameter gives way to an input.
// valid: wgsl glsl hlsl msl
texture Picture { Format = RGBA16F; };
storage Cells { Texture = Picture; };
void Count(uint index : SV_GroupIndex) {
    Picture;
    Cells;
    tex2Dstore(Cells, int2(0, 0), index);
}
technique T { pass { ComputeShader = Count<1, 1>; DispatchSizeX = 1; DispatchSizeY = 1; } }
