// error: 3:38 a function with a body
void run(uint3 id : SV_DispatchThreadID);
technique T { pass { ComputeShader = run<1, 1>; DispatchSizeX = 1; DispatchSizeY = 1; } }
