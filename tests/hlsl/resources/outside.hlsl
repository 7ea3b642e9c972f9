// A load outside a texture gives zero.
// targets: wgsl hlsl
// texture image: 2x1 1 2
// set x: 2
// expect: 2 0 0 0
Texture2D<float> image;
int x;
float4 main() : SV_Target { return float4(image[int2(x - 1, 0)], image[int2(x, 0)], image.Load(int3(-x, 0, 0)), 0); }
