// Code that has run elsewhere declares the site's inputs itself, and its own macros may have any name.
// targets: wgsl essl300
// size: 2x4
// set iTime: 2
// set gain: 3
// expect 0,0: 0.25 0.875 6 1
uniform vec2 iResolution;
uniform float iTime, gain;
uniform sampler2D iChannel0;
#define color c
#define outColor 1

void mainImage(inout vec4 c, in vec2 at) { color = vec4(at / iResolution, iTime * gain, outColor); }
