// targets: msl
// error: 7:12 MSL does not have the type double
#version 450
layout(location = 0) out vec4 color;

void main() {
    double wide = gl_FragCoord.x;
    color = vec4(wide);
}
