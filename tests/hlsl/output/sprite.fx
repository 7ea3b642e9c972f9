// input: ../../../corpus/sprite.fx
// valid: wgsl glsl hlsl msl
// snapshot: hlsl
