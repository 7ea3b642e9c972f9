#version 300 es
// WebGL starts an output at zero, and golfed code adds to it.
// targets: wgsl essl300
// contains essl300: o = vec4(0.0);
// expect: 3 3 3 3
precision highp float;
out vec4 o;

void main() {
    for (float i; i++ < 2.;) o += i;
}
