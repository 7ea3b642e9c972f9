#include "lighting.hlsli"

cbuffer Scene : register(b0) {
    float3 light_direction;
    float ambient;
    float4 albedo;
};

float4 main(float3 normal : NORMAL) : SV_Target { return albedo * (ambient + lambert(normal, light_direction)); }
