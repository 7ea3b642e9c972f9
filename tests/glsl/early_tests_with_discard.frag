#version 450
// A fragment that is discarded after early tests has still written its depth.
// targets: wgsl
// error: 6:6 test depth and stencil before
layout(early_fragment_tests) in;
void main() {
    if (gl_FragCoord.x > 2.0) discard;
}
