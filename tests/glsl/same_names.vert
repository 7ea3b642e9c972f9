#version 450
// Vulkan links resources by binding, so OpenGL must not join these two blocks by their name.
// Nothing here tells the two APIs apart.
// with: same_names.frag
// targets: wgsl glsl essl300
// attribute corner: -1 -1  3 -1  -1 3
// set near: 2
// set far: 3
// warning: 14:6 taken as OpenGL's
// expect: 2 3 0 1
layout(binding = 0) uniform Values { float near; } values;
layout(location = 0) in vec2 corner;
layout(location = 0) out float passed;
void main() {
    gl_Position = vec4(corner, 0, 1);
    passed = values.near;
}
