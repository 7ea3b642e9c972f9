// The example's surface faces one light and the eye: 0.1 * 0.5 + 0.25 * (0.5 + 1).
// input: ../../corpus/phong.vert ../../corpus/phong.frag
// targets: wgsl essl100 hlsl
// size: 1x1
// attribute position: -1 -1 0  3 -1 0  -1 3 0
// attribute normal: 0 0 2
// set model: 1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1
// set viewProjection: 1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1
// set eye: 0 0 5
// set shininess: 8
// set lights[0].position: 1 0 0
// set lights[1].position: 0 0 3
// set lights[1].color: 0.25 0 0
// texture albedo: 1x1 0.5
// expect: 0.425 0.05 0.05 0.5
