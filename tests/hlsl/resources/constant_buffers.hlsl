// Registers, packoffset, matrix order and loose uniforms decide which bytes a name reads.
// size: 2x1
// bytes Packed: 1 2 3 4  5 6 7 8  9 10 11 12  13 14 15 16  17 18 19 20  21 22 23 24
// set light.color: 0.25 0.5 0.75
// expect 0,0: 23 2 13 10
// expect 1,0: 0.5 7 3 1
// manifest hlsl resources.Packed: {"binding": 3, "size": 96}
// manifest resources.Packed.members.last: {"offset": 88}
// manifest wgsl resources.Uniforms.members.gain: {"offset": 32, "default": [7]}
cbuffer Packed : register(b3) {
    float last : packoffset(c5.z);
    row_major float2x2 rows : packoffset(c0);
    float2x2 columns : packoffset(c2);
};

struct Light { float3 color; };
ConstantBuffer<Light> light : register(b1);

float gain : register(c2) = 7;
half counter = 2;

float4 main(float4 position : SV_Position) : SV_Target {
    counter += 1; // shader models 1 to 3 allow this
    return position.x < 1 ? float4(last, rows[0][1], columns[0][1], columns[1][0]) : float4(light.color.g, gain, counter, 1);
}
