#version 450
// The instance index counts from the base instance, and a vertex shader's texture() reads level 0.
// with: instances.frag
// targets: wgsl glsl hlsl vulkan
// first-instance: 3
// texture heights: 2x2 1 1 1 1
// texture heights: 1x1 9
// expect: 3 1 0 1
layout(set = 0, binding = 0) uniform sampler2D heights;
layout(location = 2) out vec4 outValue;

void main() {
    gl_Position = vec4((gl_VertexIndex & 1) * 4 - 1, (gl_VertexIndex >> 1) * 4 - 1, 0, 1);
    gl_PointSize = 2.0;
    outValue = vec4(gl_InstanceIndex, texture(heights, gl_Position.xy * 64.0).x, 0, 1);
}
