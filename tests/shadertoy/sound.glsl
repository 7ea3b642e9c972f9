// A sound pass writes one sample to each texel, from the first row of data on.
// targets: wgsl
// size: 4x2
// set iSampleRate: 2
// set iSampleOffset: 1000
// expect 3,1: 1515 757.5 0 1
// manifest textures.Sound: {"role": "sound"}
vec2 mainSound(int index, float time) { return vec2(index, time); }
