#version 450
layout(location = 0) in mat4 model;
layout(location = 0) out mat3 basis;
layout(location = 3) out vec2 never_written;
layout(location = 4) flat out int instance;
layout(location = 5) out Extra { float weights[2]; vec2 tail; } extra;

void pass_on(int column) { basis[column] = model[column].xyz; }

void main() {
    for (int column = 0; column < 3; column++) pass_on(column);
    instance = gl_InstanceIndex;
    extra.weights = float[2](model[3].x, model[3].y);
    extra.tail = model[3].zw;
    gl_PointSize = 2.0;
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0, 0, 1);
}
