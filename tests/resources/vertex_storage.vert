// A buffer that a vertex stage only reads is read-only for WebGPU, whatever it was declared as.
// valid: wgsl
// manifest resources.Points: {"access": "read-only"}
#version 450
layout(std430, binding = 0) buffer Points { vec4 points[]; };

void main() { gl_Position = points[gl_VertexIndex]; }
