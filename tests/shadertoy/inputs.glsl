// The picture is the same way up as on the site, in gl_FragCoord and dFdy too, and textures are not flipped.
// targets: +essl100 +vulkan
// size: 2x4
// set iTime: 3
// set iChannelTime: 0 0 5 0
// texture iChannel1: 1x2 10 20
// sampler: nearest
// expect 1,0: 3.5 1 8 10
// expect 0,3: 0.5 1 8 10
// lacks: iChannel0
// manifest wgsl resources.Inputs.members.iTime: {"offset": 12, "source": "shadertoy.iTime"}
#if HW_PERFORMANCE != 1 || __VERSION__ != 300 || !defined(GL_ES)
#error the site's macros are missing
#endif

float row = gl_FragCoord.y;
float time = iGlobalTime + iChannelTime[2];

void mainImage(out vec4 color, vec2 at) {
    color += vec4(row, dFdy(at.y), time, texture2D(iChannel1, vec2(0.5, 0.25)).x);
}
