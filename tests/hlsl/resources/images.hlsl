// An image of floats is r32float, and can be updated in place.
// targets: wgsl glsl hlsl msl
// texture image: 2x1 1 2
// expect image: 3 5
// manifest wgsl resources.image: {"format": "r32float"}
RWTexture2D<float> image;

[numthreads(2, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) {
    uint width, height;
    image.GetDimensions(width, height);
    image[id] += width + id.x;
}
