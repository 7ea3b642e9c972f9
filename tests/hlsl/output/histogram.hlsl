// input: ../../../corpus/histogram.hlsl
// valid: wgsl glsl hlsl msl
// snapshot: hlsl
