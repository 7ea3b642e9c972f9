#version 450
// Direct3D wants the position before the values that the rasteriser makes, also where there is no varying.
// expect 1,0: 1 1.5 0 1
layout(location = 0) out vec4 color;
void main() {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    color = vec4(abs(side), gl_FragCoord.x, 0, 1);
}
