// A failed assertion colours its pixel, and the highest number wins. iCh0 holds the first channel's inputs.
// targets: +essl100
// size: 5x1
// set iResolution: 5 1 1
// set iChannelResolution[1]: 7 8 1
// set iChannelTime[1]: 2
// texture iChannel1: 1x1 0.25 0 0 1
// expect 0,0: 1 0 0 1
// expect 1,0: 0 1 0 1
// expect 2,0: 0 0 1 1
// expect 3,0: 1 1 0 1
// expect 4,0: 0.25 8 2 1
void mainImage(out vec4 color, in vec2 at) {
    st_assert(at.x > 4.0 || at.x < 1.0, int(at.x));
    st_assert(at.x > 3.0);
    color = vec4(texture(iCh1.sampler, at).r, iCh1.size.y, iCh1.time, iCh1.loaded);
}
