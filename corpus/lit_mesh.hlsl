// A textured mesh under one directional light, as a Direct3D 11 application would write it.

cbuffer Frame : register(b0) {
    float4x4 view_projection;
    float3 eye;
    float3 light_direction; // toward the light
};

cbuffer Object : register(b1) {
    float4x3 world;
    float shininess;
};

Texture2D albedo : register(t0);
SamplerState trilinear : register(s0);

struct Vertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
};

struct Surface {
    float4 clip : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
};

Surface transform(Vertex vertex) {
    Surface surface;
    surface.position = mul(float4(vertex.position, 1), world);
    surface.clip = mul(float4(surface.position, 1), view_projection);
    surface.normal = mul(vertex.normal, (float3x3)world);
    surface.uv = vertex.uv;
    return surface;
}

// Blinn-Phong.
float4 shade(Surface surface) : SV_Target {
    float4 color = albedo.Sample(trilinear, surface.uv);
    clip(color.a - 0.5);

    float3 normal = normalize(surface.normal);
    float3 halfway = normalize(light_direction + normalize(eye - surface.position));
    float diffuse = saturate(dot(normal, light_direction));
    float specular = pow(saturate(dot(normal, halfway)), shininess);
    return float4(color.rgb * (0.1 + diffuse) + specular, 1);
}
