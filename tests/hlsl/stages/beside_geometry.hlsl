// With -e, the rest of a file that has a geometry shader converts.
// targets: wgsl
// flags: -e ps
// input: ../errors/geometry.hlsl
// expect: 1 1 1 1
