// Constant buffers: packing, both matrix orders, structs, and indices that are set at run time.
struct Light {
    float3 direction;
    float range;
    float2 falloff;
    int kind;
};

cbuffer Scene : register(b2) {
    float4x4 view;
    row_major float3x4 rows;
    float4x3 bones[2];
    Light lights[3];
    float weights[4];
    float after_weights;
    bool enabled;
    uint2 counts;
    float4x4 picked;
};

cbuffer Placed : register(b0) {
    float2 late : packoffset(c2.z);
    float3 early : packoffset(c0.y);
};

float4 main(float4 position : SV_Position) : SV_Target {
    uint x = position.x, y = position.y;
    float4 p = float4(position.xy, 1, 2);
    float4 result = mul(p, view) + mul(view, p) * 2;
    result.xyz += mul(rows, p) + mul(p, bones[x & 1]) + early;
    Light light = lights[y % 3];
    result += float4(light.direction * light.range, light.falloff.y + light.kind) + lights[2].falloff.x;
    result.xy += weights[y] + after_weights * late;
    return enabled ? result + counts.y + picked[y] : 0;
}
