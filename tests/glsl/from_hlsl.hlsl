// HLSL's stages meet by semantic, under other names and with fewer components, and its remainder has a sign.
// Its origin is at the top, and its depth runs from 0.
// targets: glsl glsl330 essl300 essl310 vulkan
// size: 2x4
// set divisor: 4
// set transform: 1 2 3 4
// expect 1,0: 0.5 0.25 -3 7
// expect 1,2: 0 0 0 0
cbuffer Settings { int divisor; float2x2 transform; };

void vertex(uint id : SV_VertexID, out float4 position : SV_Position, out float4 wide : TEXCOORD0) {
    position = float4(id == 1 ? 3 : -1, id == 2 ? 4 : 0, 0.25, 1);
    wide = float4(-7, 1, 0, 0);
}

float4 fragment(float4 position : SV_Position, nointerpolation float2 narrow : TEXCOORD0) : SV_Target {
    return float4(position.y, position.z, int(narrow.x) % divisor, mul(transform, narrow.yy).y);
}
