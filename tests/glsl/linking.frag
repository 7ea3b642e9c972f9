#version 330 core
struct Light { vec3 direction; float power; };
struct Material { sampler2D albedo; float shine; };
layout(std140) uniform Shared { float scale; } shared_values;
uniform Material material;
uniform Light light;

in Surface { vec2 uv; float height; } incoming;
flat in int code;
in mat3 frame;
in float never_written;
out vec4 color;

float twice(float x) { return x + x; }
float power_of(Light source) { return source.power; }

void main() {
    float sum = incoming.height + power_of(light) * shared_values.scale;
    color = vec4(frame[1][2], code, sum, texture(material.albedo, incoming.uv).r * material.shine);
    color.x += twice(0.0);
}
