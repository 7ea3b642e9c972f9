// An unused first input does not shift the others, an integer varying is flat without being told, and SV_InstanceID
// leaves out the base instance.
// targets: -essl300
// first-instance: 2
// expect: 3 4 0 7
struct Varyings {
    float4 unused : COLOR0;
    float2 pair : TEXCOORD0;
    uint2 numbers : TEXCOORD1;
    float4 position : SV_Position;
};

Varyings vertex_main(uint vertex : SV_VertexID, uint instance : SV_InstanceID) {
    Varyings result;
    result.unused = 9;
    result.pair = float2(3, 4);
    result.numbers = uint2(instance, 7);
    result.position = float4(float2(vertex & 1, vertex >> 1) * 4 - 1, 0, 1);
    return result;
}

float4 pixel_main(Varyings input) : SV_Target { return float4(input.pair, input.numbers); }
