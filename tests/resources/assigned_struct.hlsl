// A struct that holds a texture is assigned.
// flags: --hlsl-version 2021
// texture b: 1x1 5 6 7 8
// expect: 15 18 21 24
Texture2D b;
struct Layer { Texture2D image; float weight; };
float4 main() : SV_Target {
    Layer second = {b, 3}, layer;
    layer = second;
    return layer.image.Load(0) * layer.weight;
}
