// A pixel shader reads clip distances like any other varying.
// targets: -essl300
// expect: 2 3 4 5
struct Varyings {
    float4 position : SV_Position;
    float2 far : SV_ClipDistance1;
    float near : SV_ClipDistance0;
    float first : TEXCOORD0;
    float4 last : TEXCOORD1;
};

Varyings vs(uint index : SV_VertexID) {
    Varyings v = {float4((index & 1) * 4.0 - 1, (index >> 1) * 4.0 - 1, 0, 1), 3, 4, 2, 5, (float4)6};
    return v;
}

float4 ps(Varyings v) : SV_Target { return float4(v.near, v.far, v.first); }
