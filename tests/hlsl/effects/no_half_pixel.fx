// Without the correction the same quad falls between the texels.
// input: half_pixel.fx
// flags: --no-half-pixel
// targets: wgsl
// size: 4x1
// texture picture: 4x1 0 1 0 1
// sampler: linear
// vertices: 4
// topology: triangle-strip
// attribute corner: 0 -1  1 -1  0 2  1 2
// expect 1,0: 0.5 _ _ _
// expect 2,0: 0.5 _ _ _
// tolerance: 0.01
// lacks: HalfPixel
