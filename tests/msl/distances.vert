// Clip distances are a plain array in the result, even when another function writes them.
// targets: msl
// contains: [[clip_distance]] [1];
// with: distances.frag
// expect 0,0: 0 0 0 0
// expect 3,0: 1 1 1 1
#version 450
out float gl_ClipDistance[1];

void keep_right() { gl_ClipDistance[0] = gl_Position.x; }

void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, 0, 1);
    keep_right();
}
