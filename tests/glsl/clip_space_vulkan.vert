#version 450
// In Vulkan y points down, so this triangle covers the bottom half, and fragments are counted from the top.
// with: clip_space_vulkan.frag
// targets: +essl310 +vulkan
// size: 2x4
// expect 1,3: 1.5 3.5 0.25 1
// expect 0,2: 0.5 2.5 0.25 1
// expect 0,1: 0 0 0 0
// manifest conventions: {"clip_space": "vulkan", "origin": "top"}
const vec2 corners[3] = vec2[](vec2(-1, 0), vec2(3, 0), vec2(-1, 4));

void main() { gl_Position = vec4(corners[gl_VertexIndex], 0.25, 1); }
