// Two varyings share a register, and the pixel shader reads only some of them.
float4 a;

struct Varyings {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    float2 detail : TEXCOORD1;
    float3 unread : NORMAL;
    nointerpolation uint id : INDEX;
    float4 color : COLOR;
};

Varyings vertex(uint id : SV_VertexID, uint instance : SV_InstanceID) {
    Varyings output;
    output.uv = float2(id & 1, id >> 1) * 2;
    output.position = float4(output.uv * 2 - 1, 0.5, 1) * (1 + id);
    output.detail = output.uv.yx * a.zw;
    output.unread = 1;
    output.id = 7 + instance;
    output.color = a * id;
    return output;
}

// Wine gives the reciprocal of position.w.
float4 main(Varyings input, bool front : SV_IsFrontFace) : SV_Target {
    return float4(input.uv + input.detail, input.id + front, input.position.w + 1 / input.position.w) + input.color;
}
