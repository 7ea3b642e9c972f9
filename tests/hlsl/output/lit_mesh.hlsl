// input: ../../../corpus/lit_mesh.hlsl
// valid: wgsl glsl hlsl msl
// snapshot: hlsl
