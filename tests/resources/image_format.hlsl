// An RWTexture2D<float> is r32float, and can be passed to a function.
// targets: -hlsl
// size: 2x1
// texture heights: 2x1 1 2
// manifest resources.heights: {"format": "r32float", "access": "read-write"}
// expect heights: 11 12
RWTexture2D<float> heights;

void raise(RWTexture2D<float> image, uint2 at) { image[at] += 10; }

[numthreads(2, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) { raise(heights, id.xy); }
