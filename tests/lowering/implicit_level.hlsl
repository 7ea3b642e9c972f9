// Outside the fragment stage a sample reads level 0, also in a function that both stages call.
// texture ramp: 2x2 0.25 0.25 0.25 0.25
// texture ramp: 1x1 0.75
// expect: 0.25 0.25 0 1
Texture2D ramp;
SamplerState nearest;

float read(float2 uv) { return ramp.Sample(nearest, uv).x; }

struct Varyings { float4 position : SV_Position; float value : TEXCOORD0; };

[shader("vertex")]
Varyings vs(uint id : SV_VertexID) {
    Varyings o;
    o.position = float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
    o.value = read(0.25);
    return o;
}

[shader("pixel")]
float4 ps(Varyings i) : SV_Target { return float4(i.value, read(0.25), 0, 1); }
