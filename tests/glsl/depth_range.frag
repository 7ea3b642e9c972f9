// A host that sets nothing gets OpenGL's first depth range.
// expect: 0 1 1 1
void main() { gl_FragColor = vec4(gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff, 1.0); }
