// In Direct3D a load outside a texture, or from a level that it lacks, gives zero, and a store there does nothing.
// targets: -essl310
// texture image: 2x1 1 2
// texture copy: 2x1 5 6
// set x: 2
// expect-bytes result: 2 0 0 0 0
// expect copy: 11 12
Texture2D<float> image;
RWTexture2D<float> copy;
RWStructuredBuffer<float> result;
int x;

[numthreads(4, 1, 1)]
void main(uint2 id : SV_DispatchThreadID) {
    copy[id] = image[id] + 10;
    if (id.x) return;
    result[0] = image[int2(x - 1, 0)];
    result[1] = image[int2(x, 0)];
    result[2] = image.Load(int3(-x, 0, 0));
    result[3] = image.Load(int3(0, 0, x));
    result[4] = copy[int2(x, 0)];
}
