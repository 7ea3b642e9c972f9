// OpenGL's depth runs from -1 and its y points up, in fragment coordinates and their derivatives too.
// The triangle covers the top half, at a depth that Direct3D's rules would clip.
// with: clip_space_gl.frag
// targets: +glsl330 +essl100 +vulkan
// size: 2x4
// attribute corner: -1 0  3 0  -1 4
// expect 1,0: 1.5 3.5 0.25 1
// expect 0,1: 0.5 2.5 0.25 1
// expect 0,2: 0 0 0 0
// manifest conventions: {"clip_space": "gl", "origin": "bottom"}
attribute vec2 corner;

void main() {
    gl_Position = vec4(corner, -0.5, 1.0) * 2.0;
    if (corner.x > 0.0) return;
    gl_Position *= 2.0;
}
