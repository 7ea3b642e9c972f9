#version 300 es
// A colour output starts at zero, as in WebGL.
// expect: 1 2 3 0
// contains glsl essl300: color = vec4(0.0);
precision highp float;
out vec4 color;

void main() {
    for (int i = 0; i < 2; i++) color.rgb += vec3(0.5, 1.0, 1.5);
}
