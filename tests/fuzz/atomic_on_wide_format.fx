// error: 4:15 R32I or R32U
texture Counts { Format = RGBA32U; };
storage<uint> counts { Texture = Counts; };
void main() { atomicAdd(counts, int2(0, 0), 1u); }
technique Count { pass { ComputeShader = main<1, 1>; DispatchSizeX = 1; DispatchSizeY = 1; } }
