// Two greys become black and, as the top of its bin is white, nearly white.
// input: ../../corpus/auto_levels.fx
// targets: -essl310
// snapshot: wgsl
// play: 1
// size: 2x1
// texture screen: 2x1 0.251 0.749
// expect Levels::RangeTex: 0.25 0.75
// expect 0,0: 0 0 0
// expect 1,0: 1 1 1
