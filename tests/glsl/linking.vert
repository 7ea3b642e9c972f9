#version 330 core
// Varyings meet by name whatever their order, and the stages share uniforms, blocks and the structs in them.
// with: linking.frag
// targets: +glsl330 +vulkan
// attribute position: -1 -1  3 -1  -1 3
// set light.power: 3
// set scale: 2
// texture material.albedo: 1x1 0.5
// set material.shine: 4
// expect: 6 7 12 2
// contains glsl: flat in int code;
// manifest entry_points.0.inputs.position: {"location": 0}
struct Light { vec3 direction; float power; };
uniform Light light;
layout(std140) uniform Shared { float scale; };

in vec2 position;
out float unread;
out mat3 frame;
flat out int code;
out Surface { vec2 uv; float height; } outgoing;

float twice(float x) { return 2.0 * x; }

void main() {
    gl_Position = vec4(position, 0, 1);
    frame = mat3(1, 2, 3, 4, 5, 6, 7, 8, 9);
    code = 7;
    outgoing.uv = vec2(0.5);
    outgoing.height = twice(light.power);
    unread = scale;
}
