// WebGPU's outputs have four components.
// set which: 1
// expect: 3 5 _ _
#version 450
uniform int which;
out vec2 color;
void main() {
    color.x = 3.0;
    color[which] = 5.0;
}
