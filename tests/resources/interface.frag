// Matrices, arrays and blocks cross between stages, with an output that is never written among them. Integers are flat,
// and gl_InstanceIndex counts from the base instance.
// with: interface.vert
// targets: wgsl hlsl msl
// attribute 0: 1 2 3 0
// attribute 1: 4 5 6 0
// attribute 2: 7 8 9 0
// attribute 3: 10 11 12 13
// vertices: 3
// first-instance: 1
// expect: 4 8 1 24
#version 450
layout(location = 0) in mat3 basis;
layout(location = 3) in vec2 never_written;
layout(location = 4) flat in int instance;
layout(location = 5) in Extra { float weights[2]; vec2 tail; } extra;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(basis[instance].x, (basis * vec3(0, 0, 1)).y, instance, extra.weights[instance] + extra.tail.y);
}
