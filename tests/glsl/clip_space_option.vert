// The options say what the source assumes.
// with: clip_space_vulkan.frag
// flags: --clip-space d3d --origin top
// targets: wgsl glsl essl300
// size: 2x4
// attribute corner: -1 0  3 0  -1 4
// expect 1,0: 1.5 0.5 0.25 1
// expect 0,2: 0 0 0 0
in vec2 corner;

void main() { gl_Position = vec4(corner, 0.25, 1.0); }
