// A grey in the middle of the knee glows at half its strength, and is screened with the tinted glow.
// input: ../../corpus/bloom.fx
// snapshot: wgsl
// play: 1
// size: 8x8
// texture screen: 1x1 0.702 0.702 0.702 1
// expect GlowTex: 0.361 0.361 0.361 1
// expect: 0.8635 0.8474 0.8312
