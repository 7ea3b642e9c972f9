// An array of varyings can be indexed with a value that is known only at run time.
// set pick: 2
// expect: 3 3 3 3
int pick;

struct Varyings {
    float4 position : SV_Position;
    float4 taps[3] : TEXCOORD0;
};

Varyings vertex(uint id : SV_VertexID) {
    Varyings output;
    output.position = float4(id / 2 * 4.0 - 1, id % 2 * 4.0 - 1, 0, 1);
    for (int i = 0; i < 3; i++) output.taps[i] = i + 1;
    return output;
}

float4 pixel(Varyings input) : SV_Target { return input.taps[pick]; }
