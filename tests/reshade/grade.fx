// With only the shadows graded, a dark grey takes on their colour.
// input: ../../corpus/grade.fx
// snapshot: wgsl
// play: 1
// texture screen: 1x1 0.2 0.2 0.2 1
// set HighlightsAmount: 0
// expect: 0.1744 0.1936 0.2128
