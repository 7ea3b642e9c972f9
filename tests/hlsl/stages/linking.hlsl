// Varyings meet by semantic, whatever their names, order and sizes. 
// size: 2x1
// expect: 5 7 2 3
struct Varyings {
    float3 unused : NORMAL;
    float4 position : SV_Position;
    float2 pair[2] : TEXCOORD1;
    int id : ID;
    float3 world : POSITION;
};

Varyings vs(uint index : SV_VertexID) {
    Varyings output = (Varyings)0;
    output.position = float4((index & 1) * 4.0 - 1, (index >> 1) * 4.0 - 1, 0, 1) * 2;
    output.pair[1] = float2(5, 6);
    output.id = 7;
    output.world = 3;
    return output;
}

float4 ps(float world : POSITION, int number : ID, float4 where : SV_Position, float4 second : TEXCOORD2) : SV_Target {
    return float4(second.x, number, where.y < 1 ? 2 : 0, world);
}
